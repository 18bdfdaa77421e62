/* Lanewise operations, comparisons and reductions. */
#include "compiler/intrinsics/vectors/vector_call.h"

#include <math.h>

static const struct {
    int opcode;
    LaneOp op;
} operations[] = {
    {0, LANE_ABS},
    {1, LANE_NEG},
    {2, LANE_SQRT},
    {3, LANE_BIT_COUNT},
    {4, LANE_ADD},
    {5, LANE_SUB},
    {6, LANE_MUL},
    {7, LANE_DIV},
    {8, LANE_MIN},
    {9, LANE_MAX},
    {10, LANE_AND},
    {11, LANE_OR},
    {12, LANE_XOR},
    {13, LANE_FMA},
    {14, LANE_SHL},
    {15, LANE_SHR},
    {16, LANE_USHR},
    {24, LANE_ROTATE_LEFT},
    {25, LANE_ROTATE_RIGHT},
    {29, LANE_TRAILING_ZEROS},
    {30, LANE_LEADING_ZEROS},
    {31, LANE_REVERSE_BITS},
    {32, LANE_SWAP_BYTES},
    {119, LANE_SATURATED_ADD},
    {120, LANE_SATURATED_SUB},
    {121, LANE_SATURATED_UADD},
    {122, LANE_SATURATED_USUB},
    {123, LANE_UNSIGNED_MIN},
    {124, LANE_UNSIGNED_MAX},
};

static bool find_operation(int opcode, LaneOp *op) {
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (operations[i].opcode == opcode) {
            *op = operations[i].op;
            return true;
        }
    }
    return false;
}

bool vector_lanewise(VectorCall *call) {
    LaneOp op;
    JavaType types[MAX_VECTOR_OPERANDS];
    size_t count = 0;
    while (count < MAX_VECTOR_OPERANDS && call->vectors[count])
        types[count++] = call->class.type;
    if (!find_operation(call->opcode, &op) || !lane_op_takes(op, call->class.type, types, count))
        return false;
    IrNode *lanes = build_lanewise(call, op, call->class.type, count, call->vectors);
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
    LaneOp op;
    if (!find_operation(call->opcode, &op) || !lane_op_reduces(op, call->class.type))
        return false;
    JavaType type = call->class.type;
    IrNode *identity = splat_of_bits(call, type, identity_of(op, lane_type(type)));
    IrNode *node =
        IR_NODE(call->builder->graph, IR_REDUCE, TYPE_VOID, under_mask(call, call->vectors[0], identity));
    node->number = op;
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
