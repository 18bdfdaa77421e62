/* Lanewise operations, comparisons and reductions. */
#include "compiler/intrinsics/vectors/vector_call.h"

#include <math.h>

enum { INTEGERS = 1, FLOATS = 2, MASKS = 4, REDUCES = 8, NUMBERS = INTEGERS | FLOATS };

typedef struct Arithmetic {
    int opcode;
    LaneOp op;
    unsigned uses;
} Arithmetic;

static const Arithmetic operations[] = {
    {0, LANE_ABS, NUMBERS},
    {1, LANE_NEG, NUMBERS},
    {2, LANE_SQRT, FLOATS},
    {3, LANE_BIT_COUNT, INTEGERS},
    {4, LANE_ADD, NUMBERS | REDUCES},
    {5, LANE_SUB, NUMBERS},
    {6, LANE_MUL, NUMBERS | REDUCES},
    {7, LANE_DIV, NUMBERS},
    {8, LANE_MIN, NUMBERS | REDUCES},
    {9, LANE_MAX, NUMBERS | REDUCES},
    {10, LANE_AND, INTEGERS | MASKS | REDUCES},
    {11, LANE_OR, INTEGERS | MASKS | REDUCES},
    {12, LANE_XOR, INTEGERS | MASKS | REDUCES},
    {13, LANE_FMA, FLOATS},
    {14, LANE_SHL, INTEGERS},
    {15, LANE_SHR, INTEGERS},
    {16, LANE_USHR, INTEGERS},
    {24, LANE_ROTATE_LEFT, INTEGERS},
    {25, LANE_ROTATE_RIGHT, INTEGERS},
    {29, LANE_TRAILING_ZEROS, INTEGERS},
    {30, LANE_LEADING_ZEROS, INTEGERS},
    {31, LANE_REVERSE_BITS, INTEGERS},
    {32, LANE_SWAP_BYTES, INTEGERS},
    {119, LANE_SATURATED_ADD, INTEGERS},
    {120, LANE_SATURATED_SUB, INTEGERS},
    {121, LANE_SATURATED_UADD, INTEGERS},
    {122, LANE_SATURATED_USUB, INTEGERS},
    {123, LANE_UNSIGNED_MIN, INTEGERS},
    {124, LANE_UNSIGNED_MAX, INTEGERS},
};

/* NULL unless it suits the call's lanes. */
static const Arithmetic *operation_of(const VectorCall *call) {
    JavaType lane = lane_type(call->class.type);
    unsigned use = lane == TYPE_BOOLEAN ? MASKS : type_is_floating(lane) ? FLOATS : INTEGERS;
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (operations[i].opcode == call->opcode && operations[i].uses & use)
            return &operations[i];
    }
    return NULL;
}

bool vector_lanewise(VectorCall *call) {
    const Arithmetic *operation = operation_of(call);
    JavaType types[MAX_VECTOR_OPERANDS];
    size_t count = 0;
    while (count < MAX_VECTOR_OPERANDS && call->vectors[count])
        types[count++] = call->class.type;
    if (!operation || !lane_op_takes(operation->op, call->class.type, types, count))
        return false;
    IrNode *lanes = build_lanewise(call, operation->op, call->class.type, count, call->vectors);
    return return_boxed(call, call->class, under_mask(call, lanes, call->vectors[0]));
}

bool vector_shift(VectorCall *call) {
    call->vectors[1] = build_splat(call, call->class.type, call->scalars[0]);
    return vector_lanewise(call);
}

/* The library has found the function in the JDK's libjsvml, for a vector that fits a register. */
bool vector_library_function(VectorCall *call) {
    IrNode *inputs[] = {call->scalars[0], call->vectors[0], call->vectors[1]};
    IrNode *node =
        ir_new_node(call->builder->graph, IR_VECTOR_CALL, call->class.type, inputs[2] ? 3 : 2, inputs);
    return return_boxed(call, call->class, build(call->builder, node));
}

static int64_t floating_bits(JavaType lane, double value) {
    return lane == TYPE_FLOAT ? float_value((float)value).j : double_value(value).j;
}

/* The bits of the value that leaves a reduction as it is. */
static int64_t identity_of(LaneOp op, JavaType lane) {
    int64_t largest = INT64_MAX >> (64 - (8 << type_size_shift(lane)));
    switch (op) {
    case LANE_MUL: return type_is_floating(lane) ? floating_bits(lane, 1) : 1;
    case LANE_MIN: return type_is_floating(lane) ? floating_bits(lane, INFINITY) : largest;
    case LANE_MAX: return type_is_floating(lane) ? floating_bits(lane, -INFINITY) : ~largest;
    case LANE_AND: return -1;
    default: return 0;
    }
}

bool vector_reduce(VectorCall *call) {
    const Arithmetic *operation = operation_of(call);
    if (!operation || !(operation->uses & REDUCES))
        return false;
    JavaType type = call->class.type;
    IrNode *identity = splat_of_bits(call, type, identity_of(operation->op, lane_type(type)));
    IrNode *node =
        IR_NODE(call->builder->graph, IR_REDUCE, TYPE_VOID, under_mask(call, call->vectors[0], identity));
    node->number = operation->op;
    return return_lane(call, node);
}

typedef struct Comparison {
    int opcode;
    LaneOp op;
    bool is_swapped, is_negated;
} Comparison;

enum { UNSIGNED = 16 };

static const Comparison comparisons[] = {
    {0, LANE_EQUAL},
    {4, LANE_EQUAL, .is_negated = true},
    {3, LANE_LESS},
    {1, LANE_LESS, .is_swapped = true},
    {5, LANE_LESS_EQUAL},
    {7, LANE_LESS_EQUAL, .is_swapped = true},
    {UNSIGNED | 3, LANE_BELOW},
    {UNSIGNED | 1, LANE_BELOW, .is_swapped = true},
    {UNSIGNED | 5, LANE_BELOW_EQUAL},
    {UNSIGNED | 7, LANE_BELOW_EQUAL, .is_swapped = true},
};

bool vector_compare(VectorCall *call) {
    JavaType type = call->mask_class.type;
    for (const Comparison *row = comparisons; row < comparisons + COUNT_OF(comparisons); row++) {
        if (row->opcode != call->opcode || (row->opcode & UNSIGNED && type_is_floating(call->element)))
            continue;
        IrNode *holds =
            LANEWISE(call, row->op, type, call->vectors[row->is_swapped], call->vectors[!row->is_swapped]);
        if (row->is_negated)
            holds = LANEWISE(call, LANE_NOT, type, holds);
        if (call->mask)
            holds = LANEWISE(call, LANE_AND, type, holds, call->mask);
        return return_boxed(call, call->mask_class, holds);
    }
    return false;
}

bool vector_blend(VectorCall *call) {
    return call->mask &&
           return_boxed(call, call->class, under_mask(call, call->vectors[1], call->vectors[0]));
}
