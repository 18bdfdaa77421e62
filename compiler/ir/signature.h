/* The meaning of the type letters in ops.h. */
#pragma once

#include "compiler/ir/graph.h"

/* One bit for each JavaType, and each type of vector. */
typedef uint64_t TypeSet;

static inline bool type_set_has(TypeSet set, JavaType type) {
    return set >> type & 1;
}

/* The types that a letter allows on any node. */
TypeSet ir_letter_types(char letter);

bool ir_takes_input_count(IrOp op, size_t count);

/* These need a node with a valid count of inputs. */
TypeSet ir_result_types(const IrNode *node);
TypeSet ir_input_types(const IrNode *node, size_t index);
