/* Constants and identities of integer arithmetic. Floating-point arithmetic is left to LLVM, since it never
 * decides what gets inlined or checked. */
#include "compiler/ir/emitter.h"

enum { MAX_SEARCH_DEPTH = 3 };

typedef struct Range {
    int64_t low, high;
} Range;

static Range range_of_type(JavaType type) {
    switch (type) {
    case TYPE_BOOLEAN: return (Range){0, 1};
    case TYPE_BYTE: return (Range){INT8_MIN, INT8_MAX};
    case TYPE_CHAR: return (Range){0, UINT16_MAX};
    case TYPE_SHORT: return (Range){INT16_MIN, INT16_MAX};
    default: return (Range){INT32_MIN, INT32_MAX};
    }
}

static Range range_of(const IrNode *node, int depth);

static Range range_of_any(IrNode *const *nodes, uint32_t count, int depth) {
    Range all = {INT32_MAX, INT32_MIN};
    for (uint32_t i = 0; i < count; i++) {
        Range one = range_of(nodes[i], depth);
        all = (Range){one.low < all.low ? one.low : all.low, one.high > all.high ? one.high : all.high};
    }
    return all;
}

static Range range_of(const IrNode *node, int depth) {
    Range whole = range_of_type(TYPE_INT);
    IrNode *const *inputs = node->inputs;
    if (node->op == IR_CONSTANT)
        return (Range){node->number, node->number};
    if (depth++ == MAX_SEARCH_DEPTH)
        return whole;
    switch (node->op) {
    case IR_LENGTH:
    case IR_IDENTITY_HASH: return (Range){0, INT32_MAX};
    case IR_CONVERT: return range_of_type(inputs[0]->type == TYPE_BOOLEAN ? TYPE_BOOLEAN : node->narrow_type);
    case IR_LOAD_FIELD:
    case IR_LOAD_ELEMENT:
    case IR_CALL: return range_of_type(node->narrow_type);
    case IR_SELECT: return range_of_any(inputs + 1, 2, depth);
    case IR_PHI: {
        /* While a loop is being built, its phis lack the inputs that are still to come. */
        bool is_complete = node->input_count > 1 && !(node->hints & IR_LOOP_PHI);
        return is_complete ? range_of_any(inputs, node->input_count, depth) : whole;
    }
    case IR_AND: {
        Range left = range_of(inputs[0], depth), right = range_of(inputs[1], depth);
        return right.low >= 0 ? (Range){0, right.high} : left.low >= 0 ? (Range){0, left.high} : whole;
    }
    case IR_MAX: return range_of(inputs[1], depth).low >= 0 ? (Range){0, INT32_MAX} : whole;
    case IR_SHR: return range_of(inputs[0], depth).low >= 0 ? (Range){0, INT32_MAX} : whole;
    case IR_USHR:
        if (inputs[1]->op == IR_CONSTANT && inputs[1]->number & 31)
            return (Range){0, UINT32_MAX >> (inputs[1]->number & 31)};
        return whole;
    default: return whole;
    }
}

bool ir_fits(const IrNode *node, JavaType narrow_type) {
    if (type_widened(narrow_type) == narrow_type)
        return true;
    Range range = range_of(node, 0), allowed = range_of_type(narrow_type);
    return range.low >= allowed.low && range.high <= allowed.high;
}

bool ir_is_non_negative(const IrNode *node) {
    return node->type == TYPE_INT && range_of(node, 0).low >= 0;
}

/* Ints are held sign-extended, and ir_constant cuts the result back. */
static bool compute(IrOp op, JavaType type, int64_t left, int64_t right, int64_t *result) {
    uint64_t unsigned_left = type == TYPE_INT ? (uint32_t)left : (uint64_t)left;
    unsigned distance = (unsigned)right & (type == TYPE_INT ? 31 : 63);
    switch (op) {
    case IR_ADD: *result = left + right; return true;
    case IR_SUB: *result = left - right; return true;
    case IR_MUL: *result = left * right; return true;
    case IR_DIV: *result = right == -1 || right == 0 ? -left : left / right; return right != 0;
    case IR_REM: *result = right == -1 || right == 0 ? 0 : left % right; return right != 0;
    case IR_AND: *result = left & right; return true;
    case IR_OR: *result = left | right; return true;
    case IR_XOR: *result = left ^ right; return true;
    case IR_SHL: *result = (int64_t)(unsigned_left << distance); return true;
    case IR_SHR: *result = left >> distance; return true;
    case IR_USHR: *result = (int64_t)(unsigned_left >> distance); return true;
    case IR_MIN: *result = left < right ? left : right; return true;
    case IR_MAX: *result = left > right ? left : right; return true;
    default: return false;
    }
}

static IrNode *fold_constant_operand(Emitter *emitter, IrNode *node, IrNode *left, int64_t right) {
    IrGraph *graph = emitter->graph;
    switch (node->op) {
    case IR_SUB: return EMIT(emitter, IR_ADD, node->type, left, ir_constant(graph, node->type, -right));
    case IR_ADD:
        if (left->op == IR_ADD && left->inputs[1]->op == IR_CONSTANT) {
            IrNode *sum = ir_constant(graph, node->type, left->inputs[1]->number + right);
            return EMIT(emitter, IR_ADD, node->type, left->inputs[0], sum);
        }
        return right == 0 ? left : NULL;
    case IR_OR:
    case IR_XOR:
    case IR_SHL:
    case IR_SHR:
    case IR_USHR: return right == 0 ? left : NULL;
    case IR_MUL: return right == 1 ? left : right == 0 ? node->inputs[1] : NULL;
    case IR_DIV: return right == 1 ? left : NULL;
    case IR_AND:
        if (node->type == TYPE_INT && right > 0 && (right & (right + 1)) == 0) {
            Range range = range_of(left, 0);
            return range.low >= 0 && range.high <= right ? left : NULL;
        }
        return right == -1 ? left : right == 0 ? node->inputs[1] : NULL;
    default: return NULL;
    }
}

static IrNode *fold_conversion(Emitter *emitter, IrNode *node) {
    IrNode *value = node->inputs[0];
    bool from_integer = value->type == TYPE_BOOLEAN || value->type == TYPE_INT || value->type == TYPE_LONG;
    if (!from_integer || (node->type != TYPE_INT && node->type != TYPE_LONG))
        return NULL;
    if (value->type == node->type && ir_fits(value, node->narrow_type))
        return value;
    if (value->op == IR_CONVERT && value->type == TYPE_LONG && value->inputs[0]->type == TYPE_INT)
        return emit_convert(emitter, value->inputs[0], node->narrow_type);
    if (value->op != IR_CONSTANT)
        return NULL;
    switch (node->narrow_type) {
    case TYPE_BOOLEAN: return ir_int(emitter->graph, value->number & 1);
    case TYPE_BYTE: return ir_int(emitter->graph, (int8_t)value->number);
    case TYPE_CHAR: return ir_int(emitter->graph, (uint16_t)value->number);
    case TYPE_SHORT: return ir_int(emitter->graph, (int16_t)value->number);
    default: return ir_constant(emitter->graph, node->type, value->number);
    }
}

static bool are_both_extremes(const IrNode *one, const IrNode *other) {
    return ((one->op == IR_MIN && other->op == IR_MAX) || (one->op == IR_MAX && other->op == IR_MIN)) &&
           one->inputs[0] == other->inputs[0] && one->inputs[1] == other->inputs[1];
}

IrNode *fold_arithmetic(Emitter *emitter, IrNode *node) {
    IrNode **inputs = node->inputs;
    /* A constant goes last, and otherwise the older value first, so that equal nodes look alike. */
    if (ir_is(node, IR_COMMUTES) && !ir_is(inputs[1], IR_FLOATS) &&
        (ir_is(inputs[0], IR_FLOATS) || inputs[0]->id > inputs[1]->id)) {
        IrNode *first = inputs[0];
        inputs[0] = inputs[1];
        inputs[1] = first;
    }
    /* The lesser and the greater of two are those two. A NaN among them gives NaN either way. */
    if (ir_is(node, IR_COMMUTES) && are_both_extremes(inputs[0], inputs[1]))
        return EMIT(emitter, node->op, node->type, ir_resolved(inputs[0]->inputs[0]),
                    ir_resolved(inputs[0]->inputs[1]));
    if (node->op == IR_CONVERT)
        return fold_conversion(emitter, node);
    if (node->op == IR_SELECT && (inputs[0]->op == IR_CONSTANT || inputs[1] == inputs[2]))
        return inputs[0]->number ? inputs[1] : inputs[2];
    if (node->op == IR_BITS && inputs[0]->op == IR_CONSTANT)
        return ir_constant(emitter->graph, node->type, inputs[0]->number);
    if (node->op == IR_VECTOR_UNBOX && inputs[0]->op == IR_VECTOR_BOX) {
        IrNode *lanes = ir_resolved(inputs[0]->inputs[BOXED_VALUE]);
        return lanes->type == node->type ? lanes : NULL;
    }
    if (node->type != TYPE_INT && node->type != TYPE_LONG)
        return NULL;
    if (node->op == IR_NEG && inputs[0]->op == IR_CONSTANT)
        return ir_constant(emitter->graph, node->type, -inputs[0]->number);
    if (node->input_count != 2 || inputs[1]->op != IR_CONSTANT)
        return NULL;
    int64_t result;
    if (inputs[0]->op == IR_CONSTANT &&
        compute(node->op, node->type, inputs[0]->number, inputs[1]->number, &result))
        return ir_constant(emitter->graph, node->type, result);
    return fold_constant_operand(emitter, node, inputs[0], inputs[1]->number);
}
