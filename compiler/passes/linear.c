#include "compiler/passes/linear.h"

/* Together these keep every term of an int far from the limits of a long. */
enum { MAX_DEPTH = 4, MAX_FACTOR = 128 };

enum { MAX_LONG_SLOPE = 1 << 20 };

static bool is_widening(const IrNode *node) {
    return node->op == IR_CONVERT && node->type == TYPE_LONG &&
           (node->inputs[0]->type == TYPE_INT || node->inputs[0]->type == TYPE_LONG);
}

/* 0 unless the node multiplies by a constant that is small enough. */
static int64_t factor_of(const IrNode *node) {
    if ((node->op != IR_MUL && node->op != IR_SHL) || node->inputs[1]->op != IR_CONSTANT)
        return 0;
    uint64_t number = (uint64_t)node->inputs[1]->number;
    uint64_t factor = node->op == IR_MUL ? number : number < 32 ? 1ull << number : 0;
    return factor <= (node->type == TYPE_INT ? MAX_FACTOR : MAX_LONG_SLOPE) ? (int64_t)factor : 0;
}

/* What the value gains when the counter gains one. */
static bool find_slope(const Linear *linear, const IrNode *node, int depth, int64_t *slope) {
    *slope = node == linear->counted.counter;
    if (*slope || loop_is_invariant(linear->loop, node))
        return true;
    int64_t left, right;
    if (is_widening(node)) {
        if (!find_slope(linear, node->inputs[0], depth, slope))
            return false;
    } else if (depth < MAX_DEPTH && (node->op == IR_ADD || node->op == IR_SUB)) {
        if (!find_slope(linear, node->inputs[0], depth + 1, &left) ||
            !find_slope(linear, node->inputs[1], depth + 1, &right))
            return false;
        *slope = node->op == IR_ADD ? left + right : left - right;
    } else if (depth < MAX_DEPTH && factor_of(node) &&
               find_slope(linear, node->inputs[0], depth + 1, &left)) {
        *slope = left * factor_of(node);
    } else {
        return false;
    }
    return node->type == TYPE_INT || (*slope >= -MAX_LONG_SLOPE && *slope <= MAX_LONG_SLOPE);
}

bool is_linear(const Linear *linear, const IrNode *value) {
    int64_t slope;
    return find_slope(linear, value, 0, &slope);
}

bool keeps_low_bits(const Linear *linear, const IrNode *value, int64_t mask) {
    if (value->op == IR_OR && loop_is_invariant(linear->loop, value->inputs[1]))
        value = value->inputs[0];
    int64_t slope;
    return find_slope(linear, value, 0, &slope) && (slope * linear->counted.step & mask) == 0;
}

static IrNode *put(IrNode ***list, IrNode *node) {
    arrput(*list, node);
    return node;
}

IrNode *linear_widen(const Linear *linear, IrNode *value, IrNode ***list) {
    if (value->type == TYPE_LONG)
        return value;
    IrNode *wide = IR_NODE(linear->graph, IR_CONVERT, TYPE_LONG, value);
    wide->narrow_type = TYPE_LONG;
    return put(list, wide);
}

IrNode *linear_evaluate(const Linear *linear, IrNode *value, IrNode *counter, IrNode ***list) {
    if (value == linear->counted.counter)
        return counter;
    if (loop_is_invariant(linear->loop, value))
        return linear_widen(linear, value, list);
    IrNode *left = linear_evaluate(linear, value->inputs[0], counter, list);
    if (is_widening(value))
        return left;
    IrNode *right =
        value->op == IR_SHL ? value->inputs[1] : linear_evaluate(linear, value->inputs[1], counter, list);
    return put(list, IR_NODE(linear->graph, value->op, TYPE_LONG, left, right));
}
