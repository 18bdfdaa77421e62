/* Takes the poll out of innermost counted loops, where it would stop vectorization. The loop runs in strips
 * of bounded length instead, and polls between them:
 *
 *     strip:  limit = the nearer of the bound and counter + STRIP_LENGTH steps
 *     header: while the counter is short of limit, run the body
 *     check:  if it is still short of the bound, poll and go to strip */
#include "compiler/ir/loops.h"
#include "compiler/passes/passes.h"

enum { STRIP_LENGTH = 16384, MANY_PASSES = 200, SMALL_LOOP = 150 };

static bool may_take_long(const IrNode *node) {
    if (node->op == IR_ROUTINE || node->op == IR_READ_ROUTINE) {
        const Routine *routine = node->inputs[0]->symbol->method.facts.routine;
        return !routine || routine->use != ROUTINE_COMPUTES;
    }
    return node->op == IR_CALL_LEAF || node->op == IR_CALL_CRITICAL ||
           (ir_is(node, IR_STOPS) && node->op != IR_POLL);
}

/* The header runs twice where two strips meet, so it must have no effect. */
static bool can_strip_mine(const IrLoop *loop, const CountedLoop *counted) {
    if (!loop->is_innermost || counted->test != loop->header || loop->header->nodes[0]->op != IR_POLL ||
        !counter_cannot_wrap(counted))
        return false;
    FOR_EACH(block, loop->blocks) {
        FOR_EACH(node, block->nodes) {
            if (may_take_long(node) || (block == loop->header && ir_aliases_written(node)))
                return false;
        }
    }
    return true;
}

static bool is_short(const CountedLoop *counted) {
    const IrNode *first = counted->counter->inputs[0];
    return first->op == IR_CONSTANT && counted->bound->op == IR_CONSTANT &&
           ((__int128)counted->bound->number - first->number) / counted->step <= STRIP_LENGTH;
}

static IrNode *add_to(IrBlock *block, IrNode *node) {
    ir_append(block, node);
    return node;
}

static IrNode *add_conversion(IrGraph *graph, IrBlock *block, IrNode *value, JavaType type) {
    if (value->type == type)
        return value;
    IrNode *node = add_to(block, IR_NODE(graph, IR_CONVERT, type, value));
    node->narrow_type = type;
    return node;
}

static IrNode *add_limit(IrGraph *graph, IrBlock *strip, const CountedLoop *counted) {
    IrOp nearer = counted->step > 0 ? IR_MIN : IR_MAX;
    int64_t length = (int64_t)counted->step * STRIP_LENGTH;
    IrNode *start = add_conversion(graph, strip, counted->counter->inputs[0], TYPE_LONG);
    if (counted->counter->type == TYPE_LONG) {
        int64_t last_to_fit = (counted->step > 0 ? INT64_MAX : INT64_MIN) - length;
        start = add_to(strip,
                       IR_NODE(graph, nearer, TYPE_LONG, start, ir_constant(graph, TYPE_LONG, last_to_fit)));
    }
    IrNode *end =
        add_to(strip, IR_NODE(graph, IR_ADD, TYPE_LONG, start, ir_constant(graph, TYPE_LONG, length)));
    IrNode *bound = add_conversion(graph, strip, counted->bound, TYPE_LONG);
    IrNode *limit = add_to(strip, IR_NODE(graph, nearer, TYPE_LONG, end, bound));
    return add_conversion(graph, strip, limit, counted->counter->type);
}

static void strip_mine(IrGraph *graph, const IrLoop *loop, const CountedLoop *counted, IrNode *poll) {
    IrBlock *header = loop->header;
    IrBlock *strip = ir_new_block(graph), *check = ir_new_block(graph), *again = ir_new_block(graph);
    loop->preheader->successors[0] = strip;
    arrput(strip->predecessors, loop->preheader);
    ir_append(again, poll);
    ir_goto(graph, again, strip);
    FOR_EACH(phi, header->phis) {
        IrNode *outer = ir_add_phi(graph, strip, phi->type);
        outer->hints = IR_LOOP_PHI;
        outer->inputs[0] = phi->inputs[0];
        outer->inputs[1] = phi;
        phi->inputs[0] = outer;
    }
    IrNode *limit = add_limit(graph, strip, counted);
    ir_append(strip, ir_new_node(graph, IR_GOTO, TYPE_VOID, 0, NULL));
    arrput(strip->successors, header);
    arrput(strip->weights, 1);
    header->predecessors[0] = strip;

    IrNode *branch = ir_last_node(header), *test = branch->inputs[0];
    bool counter_is_left = test->inputs[0] == counted->counter;
    branch->inputs[0] = block_insert(
        header, counter_is_left ? IR_NODE(graph, IR_LESS, TYPE_BOOLEAN, counted->counter, limit)
                                : IR_NODE(graph, IR_LESS, TYPE_BOOLEAN, limit, counted->counter));
    size_t leaving = header->successors[0] == counted->body;
    IrBlock *exit = header->successors[leaving];
    header->successors[leaving] = check;
    arrput(check->predecessors, header);
    arrfree(exit->predecessors);
    /* A test of its own, so that the loop need not keep the bound or the old test's result. */
    IrNode *retest = add_to(check, ir_new_node(graph, IR_LESS, TYPE_BOOLEAN, 2, test->inputs));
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
    const float *weights = loop->header->weights;
    size_t leaving = loop->header->successors[0] == counted->body;
    return !has_guards || (size <= SMALL_LOOP && weights[!leaving] >= MANY_PASSES * weights[leaving]);
}

void strip_mine_loops(IrGraph *graph) {
    IrLoop **loops = loops_find(graph);
    IrLoop **chosen = NULL;
    CountedLoop *counts = NULL;
    FOR_EACH(loop, loops) {
        CountedLoop counted;
        if (loop_is_counted(loop, &counted) && can_strip_mine(loop, &counted)) {
            if (ir_dominates(counted.body, counted.next->block))
                counted.next->hints |= IR_NO_OVERFLOW;
            graph->has_loops_to_optimize |= is_worth_optimizing(loop, &counted);
            arrput(chosen, loop);
            arrput(counts, counted);
        }
    }
    /* New blocks have no order, so all the analysis is done before the first is made. */
    for (ptrdiff_t i = 0; i < arrlen(chosen); i++) {
        IrNode *poll = chosen[i]->header->nodes[0];
        arrdel(chosen[i]->header->nodes, 0);
        if (!is_short(&counts[i]))
            strip_mine(graph, chosen[i], &counts[i], poll);
    }
    arrfree(chosen);
    arrfree(counts);
    loops_free(loops);
    ir_order_blocks(graph);
}
