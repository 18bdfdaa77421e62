/* Which bytecode pushed each slot of the operand stack, for explaining a failure. The method has been run,
 * so its instructions are known to be well-formed. */
#pragma once

#include "vm/classfile/bytecodes.h"
#include "vm/support/arena.h"

enum { UNKNOWN_SOURCE = -1 };

typedef struct OperandSources {
    const ClassFile *file;
    CodeAttribute code;
    struct SourceState *states; /* By bytecode index. */
    Arena arena;
} OperandSources;

/* Follows the code only until it has got to `bytecode_index`. */
OperandSources operand_sources_find(const MemberInfo *method, uint32_t bytecode_index);
void operand_sources_free(OperandSources *sources);

/* For the stack before the instruction at `at`; slot 0 is the top. UNKNOWN_SOURCE if there are several. */
int32_t operand_source(const OperandSources *sources, uint32_t at, uint32_t slot);

/* Whether a store may have replaced the local's first value on the way to `at`. */
bool local_was_stored(const OperandSources *sources, uint32_t at, uint32_t local);

/* How many stack slots the instruction pops, looking into the pool where that varies. */
uint32_t slots_popped(const OperandSources *sources, uint32_t at);
