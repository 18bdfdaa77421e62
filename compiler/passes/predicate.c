/* Replaces the range checks of a counted loop by guards before it. An index that is linear in the counter
 * is in range throughout if it is at the counter's first and last values. Those are computed in 64 bits,
 * where nothing wraps; the accesses then use the 64-bit index too, which is the form that LLVM vectorizes.
 * So does a comparison of two linear values hold throughout if it holds at both ends.
 * A check of alignment that the counter's step cannot change is made for the first value alone. */
#include "compiler/passes/hoist.h"
#include "compiler/passes/linear.h"
#include "compiler/passes/passes.h"

typedef struct Predicator {
    Linear linear;
    IrState *entry_state;
    IrNode *first, *last, *is_empty; /* Made when first needed. */
    IrNode **exact;                  /* The ints that the guards so far keep from wrapping. */
} Predicator;

static IrNode *before_loop(const Predicator *predicator, IrNode *node) {
    return block_insert(predicator->linear.loop->preheader, node);
}

#define BEFORE_LOOP(predicator, op, type, ...) \
    before_loop(predicator, IR_NODE((predicator)->linear.graph, op, type, __VA_ARGS__))

/* An invariant needs no counter. */
static IrNode *value_at(const Predicator *predicator, IrNode *value, IrNode *counter) {
    IrNode **steps = NULL;
    IrNode *result = linear_evaluate(&predicator->linear, value, counter, &steps);
    FOR_EACH(step, steps)
        before_loop(predicator, step);
    arrfree(steps);
    return result;
}

static void guard_unless_empty(const Predicator *predicator, IrNode *condition) {
    IrNode *either = BEFORE_LOOP(predicator, IR_OR, TYPE_BOOLEAN, predicator->is_empty, condition);
    loop_guard_entry(predicator->linear.graph, predicator->linear.loop, predicator->entry_state, either);
}

static IrNode *long_constant(const Predicator *predicator, int64_t value) {
    return ir_constant(predicator->linear.graph, TYPE_LONG, value);
}

static IrNode *plus(const Predicator *predicator, IrNode *value, int64_t amount) {
    return BEFORE_LOOP(predicator, IR_ADD, TYPE_LONG, value, long_constant(predicator, amount));
}

static void guard_below(const Predicator *predicator, IrNode *value, IrNode *limit) {
    guard_unless_empty(predicator, BEFORE_LOOP(predicator, IR_BELOW, TYPE_BOOLEAN, value, limit));
}

static void guard_fits_int(const Predicator *predicator, IrNode *value, int64_t added) {
    guard_below(predicator, plus(predicator, value, added - INT32_MIN), long_constant(predicator, 1ll << 32));
}

/* Whether `to` lies beyond `from`, the way that the counter goes. */
static IrNode *is_beyond(const Predicator *predicator, IrNode *from, IrNode *to) {
    return predicator->linear.counted.step > 0 ? BEFORE_LOOP(predicator, IR_LESS, TYPE_BOOLEAN, from, to)
                                               : BEFORE_LOOP(predicator, IR_LESS, TYPE_BOOLEAN, to, from);
}

static void guard_long_span(const Predicator *predicator, IrNode *first, IrNode *last) {
    bool rises = predicator->linear.counted.step > 0;
    guard_below(predicator,
                BEFORE_LOOP(predicator, IR_SUB, TYPE_LONG, rises ? last : first, rises ? first : last),
                long_constant(predicator, MAX_COUNTER_SPAN));
    guard_unless_empty(predicator,
                       is_beyond(predicator, last, plus(predicator, last, predicator->linear.counted.step)));
}

/* Finds the first and last values that the counter takes in the body, if it takes any. */
static void prepare_bounds(Predicator *predicator) {
    const CountedLoop *counted = &predicator->linear.counted;
    if (predicator->first)
        return;
    IrNode *first = predicator->first = value_at(predicator, counted->counter->inputs[0], NULL);
    int64_t short_of = counted->is_inclusive ? 0 : counted->step > 0 ? -1 : 1;
    IrNode *last = plus(predicator, value_at(predicator, counted->bound, NULL), short_of);
    if (counted->tests_next)
        last = BEFORE_LOOP(predicator, counted->step > 0 ? IR_MAX : IR_MIN, TYPE_LONG, last, first);
    predicator->is_empty = is_beyond(predicator, last, first);
    if (counted->counter->type == TYPE_LONG)
        guard_long_span(predicator, first, last);
    if (counted->step != 1 && counted->step != -1) {
        IrNode *span = BEFORE_LOOP(predicator, IR_SUB, TYPE_LONG, last, first);
        IrNode *excess =
            BEFORE_LOOP(predicator, IR_REM, TYPE_LONG, span, long_constant(predicator, counted->step));
        last = BEFORE_LOOP(predicator, IR_SUB, TYPE_LONG, last, excess);
    }
    predicator->last = last;
    if (counted->counter->type == TYPE_INT && !counter_cannot_wrap(counted))
        guard_fits_int(predicator, last, counted->step);
    if (counted_is_in_body(counted, counted->next->block))
        counted->next->hints |= IR_NO_OVERFLOW;
}

/* A long index is linear only while the ints that it is made of do not wrap. */
static void guard_inner_ints(Predicator *predicator, IrNode *value) {
    if (value == predicator->linear.counted.counter || loop_is_invariant(predicator->linear.loop, value))
        return;
    if (value->type == TYPE_INT) {
        guard_fits_int(predicator, value_at(predicator, value, predicator->first), 0);
        guard_fits_int(predicator, value_at(predicator, value, predicator->last), 0);
        arrput(predicator->exact, value);
        return;
    }
    for (uint32_t i = 0; i < value->input_count; i++)
        guard_inner_ints(predicator, value->inputs[i]);
}

static void guard_index(Predicator *predicator, IrNode *index, IrNode *length) {
    prepare_bounds(predicator);
    IrNode *limit = value_at(predicator, length, NULL);
    if (index->type == TYPE_INT) {
        arrput(predicator->exact, index);
    } else {
        guard_inner_ints(predicator, index);
        /* Past half of the range, an index could wrap between two ends that are both below the limit. */
        limit = BEFORE_LOOP(predicator, IR_MAX, TYPE_LONG, limit, long_constant(predicator, 0));
    }
    guard_below(predicator, value_at(predicator, index, predicator->first), limit);
    guard_below(predicator, value_at(predicator, index, predicator->last), limit);
}

static bool move_range_check(Predicator *predicator, const IrNode *condition) {
    const Linear *linear = &predicator->linear;
    if (condition->op != IR_BELOW)
        return false;
    IrNode *index = condition->inputs[0], *length = condition->inputs[1];
    if (loop_is_invariant(linear->loop, index) || !loop_is_invariant(linear->loop, length) ||
        (length->type == TYPE_INT && !ir_is_non_negative(length)) || !is_linear(linear, index))
        return false;
    guard_index(predicator, index, length);
    return true;
}

static void guard_no_wrap(Predicator *predicator, IrNode *value) {
    static const int64_t far_from_limits = 1ll << 62;
    guard_inner_ints(predicator, value);
    if (value->type == TYPE_LONG && !loop_is_invariant(predicator->linear.loop, value))
        guard_below(predicator,
                    plus(predicator, value_at(predicator, value, predicator->first), far_from_limits),
                    long_constant(predicator, INT64_MAX));
}

static void guard_comparison_at(const Predicator *predicator, const IrNode *guard, IrNode *counter) {
    IrNode **sides = guard->inputs[0]->inputs;
    IrNode *left = value_at(predicator, sides[0], counter), *right = value_at(predicator, sides[1], counter);
    IrNode *is_less = BEFORE_LOOP(predicator, IR_LESS, TYPE_BOOLEAN, left, right);
    guard_unless_empty(predicator,
                       guard->number ? is_less : BEFORE_LOOP(predicator, IR_NOT, TYPE_BOOLEAN, is_less));
}

static bool move_comparison(Predicator *predicator, const IrNode *guard) {
    const Linear *linear = &predicator->linear;
    const IrNode *condition = guard->inputs[0];
    if (condition->op != IR_LESS || loop_is_invariant(linear->loop, condition))
        return false;
    IrNode *left = condition->inputs[0], *right = condition->inputs[1];
    if (type_is_floating(left->type) || !is_linear(linear, left) || !is_linear(linear, right))
        return false;
    prepare_bounds(predicator);
    guard_no_wrap(predicator, left);
    guard_no_wrap(predicator, right);
    guard_comparison_at(predicator, guard, predicator->first);
    guard_comparison_at(predicator, guard, predicator->last);
    return true;
}

/* The condition is (address & mask) == 0. */
static bool move_alignment_check(Predicator *predicator, const IrNode *condition) {
    if (condition->op != IR_EQUAL || !ir_is_constant(condition->inputs[1], 0))
        return false;
    IrNode *masked = condition->inputs[0];
    if (masked->op != IR_AND || masked->type != TYPE_LONG || masked->inputs[1]->op != IR_CONSTANT ||
        loop_is_invariant(predicator->linear.loop, masked))
        return false;
    int64_t mask = masked->inputs[1]->number;
    if (mask < 0 || mask > INT32_MAX || (mask & (mask + 1)) != 0 ||
        !keeps_low_bits(&predicator->linear, masked->inputs[0], mask))
        return false;
    prepare_bounds(predicator);
    guard_unless_empty(predicator, BEFORE_LOOP(predicator, IR_EQUAL, TYPE_BOOLEAN,
                                               value_at(predicator, masked, predicator->first),
                                               long_constant(predicator, 0)));
    return true;
}

static bool stays(const IrNode *node, void *predicator) {
    if (node->op != IR_GUARD)
        return true;
    if (node->number &&
        (move_range_check(predicator, node->inputs[0]) || move_alignment_check(predicator, node->inputs[0])))
        return false;
    return !move_comparison(predicator, node);
}

static bool is_exact(const Predicator *predicator, const IrNode *value) {
    FOR_EACH(node, predicator->exact) {
        if (node == value)
            return true;
    }
    return false;
}

/* Has elements and conversions take the 64-bit form of the ints that cannot wrap. */
static void widen_uses(const Predicator *predicator, IrBlock *block) {
    const Linear *linear = &predicator->linear;
    IrNode **nodes = NULL;
    FOR_EACH(node, block->nodes) {
        bool is_element = node->op == IR_LOAD_ELEMENT || node->op == IR_STORE_ELEMENT;
        bool widens = node->op == IR_CONVERT && node->type == TYPE_LONG;
        IrNode **use = is_element ? &node->inputs[1] : widens ? &node->inputs[0] : NULL;
        if (use && is_exact(predicator, *use))
            *use =
                linear_evaluate(linear, *use, linear_widen(linear, linear->counted.counter, &nodes), &nodes);
        arrput(nodes, node);
    }
    arrfree(block->nodes);
    FOR_EACH(node, nodes)
        ir_append(block, node);
    arrfree(nodes);
}

static void predicate_loop(IrGraph *graph, const IrLoop *loop) {
    Predicator predicator = {{graph, loop}};
    const CountedLoop *counted = &predicator.linear.counted;
    if (!loop_is_counted(loop, &predicator.linear.counted) ||
        !(predicator.entry_state = loop_entry_state(graph, loop)))
        return;
    const float *frequencies = loop_frequencies(graph, loop);
    FOR_EACH(block, loop->blocks) {
        if (!counted_is_in_body(counted, block))
            continue;
        if (may_hoist_guards(graph, loop, block, frequencies))
            ir_keep_nodes(block->nodes, stays, &predicator);
        widen_uses(&predicator, block);
    }
    arrfree(predicator.exact);
}

void predicate_range_checks(IrGraph *graph) {
    IrLoop **loops = loops_find(graph);
    FOR_EACH(loop, loops)
        predicate_loop(graph, loop);
    loops_free(loops);
}
