/* A store of a reference marks a card, and is fenced off from the stores before it, in case it publishes an
 * object that they have just filled in. This pass finds the stores that need neither. */
#include "compiler/passes/passes.h"

typedef struct Knowledge {
    const IrNode *newest;  /* Allocated since the last safepoint. */
    bool may_be_published; /* Of that object. */
} Knowledge;

static bool stores_reference(const IrNode *node) {
    return ir_is(node, IR_WRITES) && !ir_is(node, IR_STOPS) && node->narrow_type == TYPE_REFERENCE &&
           node->op != IR_CALL_LEAF;
}

static void visit(IrNode *node, Knowledge *knowledge) {
    if (ir_is(node, IR_STOPS)) {
        *knowledge = (Knowledge){node->op == IR_NEW || node->op == IR_NEW_ARRAY ? node : NULL};
        return;
    }
    if (node->op == IR_CALL_LEAF)
        knowledge->may_be_published = true;
    if (!stores_reference(node))
        return;
    const IrNode *value = node->inputs[node->input_count - 1];
    bool is_into_newest = node->inputs[0] == knowledge->newest;
    if (is_into_newest || ir_is_constant(value, 0))
        node->hints |= IR_NO_CARD_MARK;
    if (ir_is(value, IR_FLOATS) || (is_into_newest && !knowledge->may_be_published))
        node->hints |= IR_NO_FENCE;
    else
        knowledge->may_be_published = true;
}

void remove_needless_barriers(IrGraph *graph) {
    Knowledge *at_end = ARENA_NEW(&graph->arena, Knowledge, arrlen(graph->blocks));
    FOR_EACH(block, graph->blocks) {
        /* A predecessor that is yet to be visited has no newest object, so loops need no special care. */
        Knowledge knowledge = block->order > 0 ? at_end[block->predecessors[0]->order] : (Knowledge){0};
        FOR_EACH(predecessor, block->predecessors) {
            if (at_end[predecessor->order].newest != knowledge.newest)
                knowledge.newest = NULL;
            knowledge.may_be_published |= at_end[predecessor->order].may_be_published;
        }
        FOR_EACH(node, block->nodes)
            visit(node, &knowledge);
        at_end[block->order] = knowledge;
    }
}
