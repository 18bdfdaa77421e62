#include "compiler/ir/signature.h"

#include <string.h>

#define ONLY(type) ((TypeSet)1 << (type))

TypeSet ir_letter_types(char letter) {
    const TypeSet whole = ONLY(TYPE_INT) | ONLY(TYPE_LONG), floating = ONLY(TYPE_FLOAT) | ONLY(TYPE_DOUBLE);
    const TypeSet values = whole | floating | ONLY(TYPE_BOOLEAN) | ONLY(TYPE_REFERENCE);
    const TypeSet vectors = UINT64_MAX << TYPE_COUNT;
    switch (letter) {
    case 'V': return vectors;
    case 'e': return values | vectors;
    case 'v': return ONLY(TYPE_VOID);
    case 'b': return ONLY(TYPE_BOOLEAN);
    case 'i': return ONLY(TYPE_INT);
    case 'l': return ONLY(TYPE_LONG);
    case 'r': return ONLY(TYPE_REFERENCE);
    case 'w': return whole;
    case 'x': return whole | ONLY(TYPE_BOOLEAN);
    case 'f': return floating;
    case 'n': return whole | floating;
    case 'a': return values;
    default: return values | ONLY(TYPE_VOID);
    }
}

bool ir_takes_input_count(IrOp op, size_t count) {
    const char *letters = ir_op_info[op].inputs;
    size_t length = strcspn(letters, "*");
    return letters[length] ? count + 1 >= length : count == length;
}

static char input_letter(IrOp op, size_t index) {
    const char *letters = ir_op_info[op].inputs;
    size_t length = strcspn(letters, "*");
    return letters[index < length ? index : length - 1];
}

static TypeSet types_on(const IrNode *node, char letter) {
    switch (letter) {
    case '=': return ONLY(node->type);
    case '1': return ONLY(node->inputs[0]->type);
    case 'm': return ONLY(type_widened(node->narrow_type));
    default: return ir_letter_types(letter);
    }
}

TypeSet ir_result_types(const IrNode *node) {
    return types_on(node, ir_op_info[node->op].result);
}

TypeSet ir_input_types(const IrNode *node, size_t index) {
    return types_on(node, input_letter(node->op, index));
}
