/* Brings the test of a loop's counter into the form of a counted loop (ir/loops.h):
 *
 *     (long) i < bound     is made in 32 bits, under a guard that the bound fits them
 *     i != bound           becomes i < bound, under a guard that i does not start beyond it
 *     ++i < bound          tests a counter of its own, which is one step ahead, unless it ends the pass */
#include "compiler/ir/loops.h"
#include "compiler/passes/passes.h"

typedef struct LoopTest {
    IrGraph *graph;
    const IrLoop *loop;
    IrBlock *block, *body;
    bool counter_is_left;
    IrNode *counter;
    IrNode *tested, *bound; /* The first is the counter or its next value. */
} LoopTest;

#define BEFORE_LOOP(test, op, type, ...) \
    block_insert((test)->loop->preheader, IR_NODE((test)->graph, op, type, __VA_ARGS__))

static IrNode *condition_of(const LoopTest *test) {
    return ir_last_node(test->block)->inputs[0];
}

static IrNode *step_of(const LoopTest *test) {
    return test->counter->inputs[1]->inputs[1];
}

static bool find_counter(LoopTest *test, bool is_left) {
    IrNode *operand = condition_of(test)->inputs[!is_left];
    bool widens = operand->op == IR_CONVERT && operand->type == TYPE_LONG;
    test->counter_is_left = is_left;
    test->tested = widens ? operand->inputs[0] : operand;
    test->bound = condition_of(test)->inputs[is_left];
    test->counter = loop_counter_of(test->loop, test->tested);
    return test->counter && loop_is_invariant(test->loop, test->bound);
}

static bool moves_towards_bound(const LoopTest *test) {
    bool stays_if_true = test->block->successors[0] == test->body;
    int64_t step = step_of(test)->number;
    if (condition_of(test)->op == IR_EQUAL)
        return !stays_if_true && (step == 1 || step == -1);
    return test->counter_is_left == stays_if_true ? step > 0 : step < 0;
}

static bool needs_guard(const LoopTest *test) {
    return condition_of(test)->op == IR_EQUAL || test->bound->type != test->counter->type;
}

static bool is_convertible(LoopTest *test) {
    if (!test->body || (condition_of(test)->op != IR_LESS && condition_of(test)->op != IR_EQUAL))
        return false;
    if (!(find_counter(test, true) || find_counter(test, false)) || !moves_towards_bound(test))
        return false;
    /* Such a guard can fail in a loop that does nothing unusual. */
    return !needs_guard(test) || test->graph->hoisting == HOIST_LIKELY;
}

static IrNode *first_tested(const LoopTest *test) {
    IrNode *first = test->counter->inputs[0];
    return test->tested == test->counter ? first
                                         : BEFORE_LOOP(test, IR_ADD, first->type, first, step_of(test));
}

static void narrow_bound(LoopTest *test, IrState *entry_state) {
    IrNode *narrow = block_insert_conversion(test->graph, test->loop->preheader, test->bound, TYPE_INT);
    IrNode *wide = block_insert_conversion(test->graph, test->loop->preheader, narrow, TYPE_LONG);
    loop_guard_entry(test->graph, test->loop, entry_state,
                     BEFORE_LOOP(test, IR_EQUAL, TYPE_BOOLEAN, wide, test->bound));
    test->bound = narrow;
}

static void order_equality(LoopTest *test, IrState *entry_state) {
    IrNode *first = first_tested(test);
    test->counter_is_left = step_of(test)->number > 0;
    IrNode *is_beyond = test->counter_is_left ? BEFORE_LOOP(test, IR_LESS, TYPE_BOOLEAN, test->bound, first)
                                              : BEFORE_LOOP(test, IR_LESS, TYPE_BOOLEAN, first, test->bound);
    loop_guard_entry(test->graph, test->loop, entry_state,
                     BEFORE_LOOP(test, IR_NOT, TYPE_BOOLEAN, is_beyond));
    block_swap_successors(test->block);
}

static void count_ahead(LoopTest *test) {
    IrNode *ahead = ir_add_phi(test->graph, test->loop->header, test->counter->type);
    IrNode *next = block_insert(test->body, IR_NODE(test->graph, IR_ADD, ahead->type, ahead, step_of(test)));
    ahead->hints = IR_LOOP_PHI;
    for (uint32_t i = 0; i < ahead->input_count; i++)
        ahead->inputs[i] = i == 0 ? first_tested(test) : next;
    test->tested->replacement = ahead;
}

static void convert(LoopTest *test, IrState *entry_state) {
    if (test->bound->type != test->counter->type)
        narrow_bound(test, entry_state);
    if (condition_of(test)->op == IR_EQUAL)
        order_equality(test, entry_state);
    if (test->tested != test->counter && !loop_only_repeats(test->loop, test->body))
        count_ahead(test);
    IrNode *left = test->counter_is_left ? test->tested : test->bound;
    IrNode *right = test->counter_is_left ? test->bound : test->tested;
    IrNode *condition = block_insert(test->block, IR_NODE(test->graph, IR_LESS, TYPE_BOOLEAN, left, right));
    ir_last_node(test->block)->inputs[0] = condition;
    ir_apply_replacements(test->graph);
}

static bool make_counted(IrGraph *graph, const IrLoop *loop) {
    CountedLoop counted;
    if (loop_is_counted(loop, &counted) || loop->header->nodes[0]->op != IR_POLL)
        return false;
    FOR_EACH(block, loop->blocks) {
        LoopTest test = {graph, loop, block, loop_block_after_test(loop, block)};
        if (is_convertible(&test)) {
            convert(&test, loop_entry_state(graph, loop));
            return true;
        }
    }
    return false;
}

void make_loops_counted(IrGraph *graph) {
    IrLoop **loops = loops_find(graph);
    bool has_converted = false;
    FOR_EACH(loop, loops)
        has_converted |= make_counted(graph, loop);
    loops_free(loops);
    if (has_converted)
        simplify(graph);
}
