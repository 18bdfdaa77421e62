/* Replaces the range checks of a counted loop by guards before it. An index that is linear in the counter
 * is in range throughout if it is at the counter's first and last values. Those are computed in 64 bits,
 * where nothing wraps; the accesses then use the 64-bit index too, which is the form that LLVM vectorizes. */
#include "compiler/passes/hoist.h"
#include "compiler/passes/passes.h"

/* Together these keep every term far from the limits of a long. */
enum { MAX_DEPTH = 4, MAX_FACTOR = 128 };

typedef struct Predicator {
    IrGraph *graph;
    const IrLoop *loop;
    CountedLoop counted;
    IrState *entry_state;
    IrNode *first, *last, *is_empty; /* Made when first needed. */
} Predicator;

static bool is_linear(const Predicator *predicator, const IrNode *node, int depth) {
    if (node == predicator->counted.counter || loop_is_invariant(predicator->loop, node))
        return true;
    if (depth == MAX_DEPTH)
        return false;
    if (node->op == IR_ADD || node->op == IR_SUB)
        return is_linear(predicator, node->inputs[0], depth + 1) &&
               is_linear(predicator, node->inputs[1], depth + 1);
    if ((node->op != IR_MUL && node->op != IR_SHL) || node->inputs[1]->op != IR_CONSTANT)
        return false;
    uint64_t limit = node->op == IR_MUL ? MAX_FACTOR : (uint64_t)__builtin_ctz(MAX_FACTOR);
    return (uint64_t)node->inputs[1]->number <= limit && is_linear(predicator, node->inputs[0], depth + 1);
}

static IrNode *widen(IrGraph *graph, IrNode *value) {
    IrNode *wide = IR_NODE(graph, IR_CONVERT, TYPE_LONG, value);
    wide->narrow_type = TYPE_LONG;
    return wide;
}

static IrNode *put(IrNode ***list, IrNode *node) {
    arrput(*list, node);
    return node;
}

/* Adds to `list` the nodes that compute a linear index in 64 bits, for the given value of the counter. */
static IrNode *evaluate(const Predicator *predicator, IrNode *index, IrNode *counter, IrNode ***list) {
    if (index == predicator->counted.counter)
        return counter;
    if (loop_is_invariant(predicator->loop, index))
        return put(list, widen(predicator->graph, index));
    IrNode *left = evaluate(predicator, index->inputs[0], counter, list);
    IrNode *right =
        index->op == IR_SHL ? index->inputs[1] : evaluate(predicator, index->inputs[1], counter, list);
    return put(list, IR_NODE(predicator->graph, index->op, TYPE_LONG, left, right));
}

static IrNode *before_loop(const Predicator *predicator, IrNode *node) {
    return block_insert(predicator->loop->preheader, node);
}

static void guard_unless_empty(const Predicator *predicator, IrNode *condition) {
    IrGraph *graph = predicator->graph;
    IrNode *either =
        IR_NODE(graph, IR_OR, TYPE_BOOLEAN, predicator->is_empty, before_loop(predicator, condition));
    IrNode *guard = IR_NODE(graph, IR_GUARD, TYPE_VOID, before_loop(predicator, either));
    guard->number = true;
    guard->exit_reason = EXIT_FOR_RANGE;
    guard->state = predicator->entry_state;
    before_loop(predicator, guard);
}

static IrNode *long_constant(const Predicator *predicator, int64_t value) {
    return ir_constant(predicator->graph, TYPE_LONG, value);
}

/* The last value that the counter takes in the body, if it takes any. */
static IrNode *last_value(const Predicator *predicator) {
    IrGraph *graph = predicator->graph;
    const CountedLoop *counted = &predicator->counted;
    IrNode *bound = before_loop(predicator, widen(graph, counted->bound));
    int64_t short_of = counted->is_inclusive ? 0 : counted->step > 0 ? -1 : 1;
    return before_loop(predicator,
                       IR_NODE(graph, IR_ADD, TYPE_LONG, bound, long_constant(predicator, short_of)));
}

static void prepare_bounds(Predicator *predicator) {
    IrGraph *graph = predicator->graph;
    const CountedLoop *counted = &predicator->counted;
    IrNode *first = predicator->first = before_loop(predicator, widen(graph, counted->counter->inputs[0]));
    IrNode *last = last_value(predicator);
    predicator->is_empty =
        before_loop(predicator, counted->step > 0 ? IR_NODE(graph, IR_LESS, TYPE_BOOLEAN, last, first)
                                                  : IR_NODE(graph, IR_LESS, TYPE_BOOLEAN, first, last));
    IrNode *step = long_constant(predicator, counted->step);
    if (counted->step != 1 && counted->step != -1) {
        IrNode *span = before_loop(predicator, IR_NODE(graph, IR_SUB, TYPE_LONG, last, first));
        IrNode *excess = before_loop(predicator, IR_NODE(graph, IR_REM, TYPE_LONG, span, step));
        last = before_loop(predicator, IR_NODE(graph, IR_SUB, TYPE_LONG, last, excess));
    }
    predicator->last = last;
    if (!counter_cannot_wrap(counted)) {
        IrNode *shift = long_constant(predicator, (int64_t)counted->step - INT32_MIN);
        IrNode *shifted = before_loop(predicator, IR_NODE(graph, IR_ADD, TYPE_LONG, last, shift));
        guard_unless_empty(predicator, IR_NODE(graph, IR_BELOW, TYPE_BOOLEAN, shifted,
                                               long_constant(predicator, 1ll << 32)));
    }
    if (ir_dominates(counted->body, counted->next->block))
        counted->next->hints |= IR_NO_OVERFLOW;
}

static void guard_index(Predicator *predicator, IrNode *index, IrNode *length) {
    if (!predicator->first)
        prepare_bounds(predicator);
    IrNode *limit = before_loop(predicator, widen(predicator->graph, length));
    IrNode *ends[] = {predicator->first, predicator->last};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        IrNode **steps = NULL;
        IrNode *value = evaluate(predicator, index, ends[i], &steps);
        FOR_EACH(step, steps)
            before_loop(predicator, step);
        arrfree(steps);
        guard_unless_empty(predicator, IR_NODE(predicator->graph, IR_BELOW, TYPE_BOOLEAN, value, limit));
    }
}

static bool is_range_check(const Predicator *predicator, const IrNode *node) {
    if (node->op != IR_GUARD || !node->number || node->inputs[0]->op != IR_BELOW)
        return false;
    IrNode *index = node->inputs[0]->inputs[0], *length = node->inputs[0]->inputs[1];
    return index->type == TYPE_INT && !loop_is_invariant(predicator->loop, index) &&
           loop_is_invariant(predicator->loop, length) && ir_is_non_negative(length) &&
           is_linear(predicator, index, 0);
}

static bool is_among(IrNode **nodes, const IrNode *wanted) {
    FOR_EACH(node, nodes) {
        if (node == wanted)
            return true;
    }
    return false;
}

/* Rewrites one block. `safe_indices` are those that the guards so far keep within 32 bits. */
static void predicate_block(Predicator *predicator, IrBlock *block, bool moves_guards,
                            IrNode ***safe_indices) {
    IrNode **nodes = NULL;
    FOR_EACH(node, block->nodes) {
        if (moves_guards && is_range_check(predicator, node)) {
            IrNode **operands = node->inputs[0]->inputs;
            guard_index(predicator, put(safe_indices, operands[0]), operands[1]);
            continue;
        }
        if ((node->op == IR_LOAD_ELEMENT || node->op == IR_STORE_ELEMENT) &&
            is_among(*safe_indices, node->inputs[1])) {
            IrNode *counter = put(&nodes, widen(predicator->graph, predicator->counted.counter));
            node->inputs[1] = evaluate(predicator, node->inputs[1], counter, &nodes);
        }
        arrput(nodes, node);
    }
    arrfree(block->nodes);
    FOR_EACH(node, nodes)
        ir_append(block, node);
    arrfree(nodes);
}

static void predicate_loop(IrGraph *graph, const IrLoop *loop) {
    Predicator predicator = {graph, loop};
    if (!loop_is_counted(loop, &predicator.counted) ||
        !(predicator.entry_state = loop_entry_state(graph, loop)))
        return;
    const float *frequencies = loop_frequencies(graph, loop);
    IrNode **safe_indices = NULL;
    FOR_EACH(block, loop->blocks) {
        if (ir_dominates(predicator.counted.body, block))
            predicate_block(&predicator, block, may_hoist_guards(graph, loop, block, frequencies),
                            &safe_indices);
    }
    arrfree(safe_indices);
}

void predicate_range_checks(IrGraph *graph) {
    IrLoop **loops = loops_find(graph);
    FOR_EACH(loop, loops)
        predicate_loop(graph, loop);
    loops_free(loops);
}
