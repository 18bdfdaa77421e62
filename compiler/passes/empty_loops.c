/* Replaces a counted loop that does nothing but add invariant amounts to its variables by their final values.
 */
#include "compiler/ir/loops.h"
#include "compiler/passes/passes.h"

/* What each pass adds to the phi, or NULL if it is not that simple. */
static IrNode *step_of(const IrLoop *loop, const IrNode *phi) {
    const IrNode *next = phi->inputs[1];
    if (next->op != IR_ADD || type_is_floating(phi->type) ||
        (next->inputs[0] != phi && next->inputs[1] != phi))
        return NULL;
    IrNode *step = next->inputs[next->inputs[0] == phi ? 1 : 0];
    return loop_is_invariant(loop, step) ? step : NULL;
}

static bool has_only_steps(const IrLoop *loop, const CountedLoop *counted) {
    if (arrlen(loop->blocks) != 2 || counted->test != loop->header ||
        arrlen(counted->body->successors) != 1 || counted->step != 1 || counted->is_inclusive ||
        counted->tests_next || counted->counter->type != TYPE_INT)
        return false;
    FOR_EACH(block, loop->blocks) {
        FOR_EACH(node, block->nodes) {
            if (!ir_is(node, IR_PURE | IR_ENDS) && node->op != IR_POLL)
                return false;
        }
    }
    FOR_EACH(phi, loop->header->phis) {
        if (!step_of(loop, phi))
            return false;
    }
    return true;
}

/* The variables start at their final values, so the test fails at once. */
static void skip_passes(IrGraph *graph, const IrLoop *loop, const CountedLoop *counted) {
    IrBlock *before = loop->preheader;
    IrNode *first = block_insert_conversion(graph, before, counted->counter->inputs[0], TYPE_LONG);
    IrNode *distance = block_insert(
        before, IR_NODE(graph, IR_SUB, TYPE_LONG,
                        block_insert_conversion(graph, before, counted->bound, TYPE_LONG), first));
    IrNode *passes =
        block_insert(before, IR_NODE(graph, IR_MAX, TYPE_LONG, distance, ir_constant(graph, TYPE_LONG, 0)));
    FOR_EACH(phi, loop->header->phis) {
        IrNode *total = IR_NODE(graph, IR_MUL, phi->type, step_of(loop, phi),
                                block_insert_conversion(graph, before, passes, phi->type));
        phi->inputs[0] = block_insert(
            before, IR_NODE(graph, IR_ADD, phi->type, phi->inputs[0], block_insert(before, total)));
    }
    bool stays_if_true = loop->header->successors[0] == counted->body;
    ir_last_node(loop->header)->inputs[0] = ir_constant(graph, TYPE_BOOLEAN, !stays_if_true);
}

void remove_empty_loops(IrGraph *graph) {
    IrLoop **loops = loops_find(graph);
    bool has_skipped = false;
    FOR_EACH(loop, loops) {
        CountedLoop counted;
        if (loop_is_counted(loop, &counted) && has_only_steps(loop, &counted)) {
            skip_passes(graph, loop, &counted);
            has_skipped = true;
        }
    }
    loops_free(loops);
    if (has_skipped) {
        simplify(graph);
        remove_needless_polls(graph);
    }
}
