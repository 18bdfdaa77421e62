/* Takes the poll out of counted loops that have only short loops inside, or none. There it would stop
 * vectorization, and keep fields in memory. The loop runs in strips of bounded length, and polls between
 * them:
 *
 *     strip:  limit = the nearer of the bound and counter + STRIP_LENGTH steps
 *     header: while the counter is short of limit, run the body
 *     check:  if it is still short of the bound, poll and go to strip */
#include "compiler/ir/loops.h"
#include "compiler/passes/passes.h"

#include <sys/param.h>

enum {
    STRIP_LENGTH = 16384,
    LONG_RUN = STRIP_LENGTH + 2,
    MAX_INNER_PASSES = 64,
    MANY_PASSES = 200,
    SMALL_LOOP = 150
};

typedef struct Choice {
    const IrLoop *loop;
    CountedLoop counted;
    int64_t strip_length; /* In passes; 0 if the whole loop is no longer than a strip. */
} Choice;

static bool may_take_long(const IrNode *node) {
    if (node->op == IR_ROUTINE || node->op == IR_READ_ROUTINE) {
        const Routine *routine = node->inputs[0]->symbol->method.facts.routine;
        return !routine || routine->use != ROUTINE_COMPUTES;
    }
    return node->op == IR_CALL_LEAF || node->op == IR_CALL_CRITICAL ||
           (ir_is(node, IR_STOPS) && node->op != IR_POLL);
}

static bool has_effect(const IrNode *node) {
    return ir_is(node, IR_WRITES) || ir_aliases_written(node);
}

/* What comes before a test of the counter runs twice where two strips meet, so it must have no effect. */
static bool can_strip_mine(const IrLoop *loop, const CountedLoop *counted) {
    if (loop->header->nodes[0]->op != IR_POLL || !counter_cannot_wrap(counted))
        return false;
    FOR_EACH(block, loop->blocks) {
        bool runs_twice = !counted_is_in_body(counted, block);
        FOR_EACH(node, block->nodes) {
            if (may_take_long(node) || (runs_twice && has_effect(node)))
                return false;
        }
    }
    return true;
}

/* At least the loop's passes, unless it gives LONG_RUN. */
static int64_t most_passes(const CountedLoop *counted) {
    const IrNode *first = counted->counter->inputs[0];
    if (first->op != IR_CONSTANT || counted->bound->op != IR_CONSTANT)
        return LONG_RUN;
    __int128 passes = ((__int128)counted->bound->number - first->number) / counted->step + 1;
    return passes < 1 ? 1 : passes < LONG_RUN ? (int64_t)passes : LONG_RUN;
}

/* `passes` has, for the header of each loop that is known to be short, its passes with those of its inner
 * loops. */
static int64_t most_inner_passes(const IrLoop *loop, const int64_t *passes) {
    int64_t most = 1;
    FOR_EACH(block, loop->blocks) {
        if (block != loop->header && block_has_back_edge(block))
            most = MAX(most, passes[block->order] ?: LONG_RUN);
    }
    return most;
}

static IrNode *add_limit(IrGraph *graph, IrBlock *strip, const Choice *choice) {
    const CountedLoop *counted = &choice->counted;
    IrOp nearer = counted->step > 0 ? IR_MIN : IR_MAX;
    int64_t length = counted->step * choice->strip_length;
    IrNode *start = block_insert_conversion(graph, strip, counted->counter->inputs[0], TYPE_LONG);
    if (counted->counter->type == TYPE_LONG) {
        int64_t last_to_fit = (counted->step > 0 ? INT64_MAX : INT64_MIN) - length;
        start = block_insert(
            strip, IR_NODE(graph, nearer, TYPE_LONG, start, ir_constant(graph, TYPE_LONG, last_to_fit)));
    }
    IrNode *end =
        block_insert(strip, IR_NODE(graph, IR_ADD, TYPE_LONG, start, ir_constant(graph, TYPE_LONG, length)));
    IrNode *bound = block_insert_conversion(graph, strip, counted->bound, TYPE_LONG);
    IrNode *limit = block_insert(strip, IR_NODE(graph, nearer, TYPE_LONG, end, bound));
    return block_insert_conversion(graph, strip, limit, counted->counter->type);
}

/* Makes the header of the loop around the strips, to which `again` leads back. */
static IrBlock *add_outer_header(IrGraph *graph, const Choice *choice, IrBlock *again) {
    IrBlock *header = choice->loop->header, *strip = ir_new_block(graph);
    choice->loop->preheader->successors[0] = strip;
    arrput(strip->predecessors, choice->loop->preheader);
    ir_goto(graph, again, strip);
    FOR_EACH(phi, header->phis) {
        IrNode *outer = ir_add_phi(graph, strip, phi->type);
        outer->hints = IR_LOOP_PHI;
        outer->inputs[0] = phi->inputs[0];
        outer->inputs[1] = choice->counted.tests_next ? phi->inputs[1] : phi;
        phi->inputs[0] = outer;
    }
    ir_append(strip, ir_new_node(graph, IR_GOTO, TYPE_VOID, 0, NULL));
    arrput(strip->successors, header);
    arrput(strip->weights, 1);
    header->predecessors[0] = strip;
    return strip;
}

static void strip_mine(IrGraph *graph, const Choice *choice, IrNode *poll) {
    const CountedLoop *counted = &choice->counted;
    IrBlock *tester = counted->test, *check = ir_new_block(graph), *again = ir_new_block(graph);
    if (counted->tests_next)
        loop_take_state_back(choice->loop, poll->state, 1);
    ir_append(again, poll);
    IrNode *limit = add_limit(graph, add_outer_header(graph, choice, again), choice);

    IrNode *branch = ir_last_node(tester), *test = branch->inputs[0];
    branch->inputs[0] =
        block_insert(tester, test->inputs[1] == counted->bound
                                 ? IR_NODE(graph, IR_LESS, TYPE_BOOLEAN, test->inputs[0], limit)
                                 : IR_NODE(graph, IR_LESS, TYPE_BOOLEAN, limit, test->inputs[1]));
    size_t leaving = tester->successors[0] == counted->body;
    IrBlock *exit = tester->successors[leaving];
    tester->successors[leaving] = check;
    arrput(check->predecessors, tester);
    arrfree(exit->predecessors);
    /* A test of its own, so that the loop need not keep the bound or the old test's result. */
    IrNode *retest = ir_new_node(graph, IR_LESS, TYPE_BOOLEAN, 2, test->inputs);
    ir_append(check, retest);
    ir_append(check, IR_NODE(graph, IR_BRANCH, TYPE_VOID, retest));
    for (size_t i = 0; i < 2; i++)
        ir_add_edge(check, i == leaving ? exit : again, i == leaving ? 8 : 1);
}

/* A loop with a guard cannot be vectorized, so LLVM's loop passes pay only if it is small and runs long. */
static bool is_worth_optimizing(const IrLoop *loop, const CountedLoop *counted) {
    bool has_guards = false;
    int size = 0;
    FOR_EACH(block, loop->blocks) {
        size += (int)arrlen(block->nodes);
        FOR_EACH(node, block->nodes)
            has_guards |= node->op == IR_GUARD;
    }
    const float *weights = counted->test->weights;
    size_t leaving = counted->test->successors[0] == counted->body;
    return !has_guards || (size <= SMALL_LOOP && weights[!leaving] >= MANY_PASSES * weights[leaving]);
}

static Choice *choose_loops(IrGraph *graph, IrLoop **loops) {
    Choice *choices = NULL;
    int64_t *passes = ARENA_NEW(&graph->arena, int64_t, arrlen(graph->blocks));
    FOR_EACH(loop, loops) {
        CountedLoop counted;
        int64_t inner = most_inner_passes(loop, passes);
        if (inner > MAX_INNER_PASSES || !loop_is_counted(loop, &counted) || !can_strip_mine(loop, &counted))
            continue;
        if (counted_is_in_body(&counted, counted.next->block))
            counted.next->hints |= IR_NO_OVERFLOW;
        graph->has_loops_to_optimize |= is_worth_optimizing(loop, &counted);
        int64_t all = passes[loop->header->order] = most_passes(&counted) * inner;
        arrput(choices, ((Choice){loop, counted, all < LONG_RUN ? 0 : STRIP_LENGTH / inner}));
    }
    return choices;
}

void strip_mine_loops(IrGraph *graph) {
    IrLoop **loops = loops_find(graph);
    /* New blocks have no order, so all the analysis is done before the first is made. */
    Choice *choices = choose_loops(graph, loops);
    for (ptrdiff_t i = 0; i < arrlen(choices); i++) {
        const Choice *choice = &choices[i];
        IrNode *poll = choice->loop->header->nodes[0];
        arrdel(choice->loop->header->nodes, 0);
        if (choice->strip_length)
            strip_mine(graph, choice, poll);
    }
    arrfree(choices);
    loops_free(loops);
    ir_order_blocks(graph);
}
