/* A store of a reference marks a card, and is fenced off from the stores before it, in case it publishes an
 * object that they have just filled in. This pass finds the stores that need neither, and drops those that
 * put zero where a new object still has it. A volatile store into an object that no other thread can have
 * seen yet becomes plain. */
#include "compiler/passes/passes.h"

typedef struct Knowledge {
    const IrNode *newest;  /* Allocated since the last safepoint. */
    bool may_be_published; /* Of that object, */
    uint64_t written;      /* and which of its words may have been stored to. */
    const IrNode *marked;  /* An object whose card a store to a field has marked since the last safepoint. */
} Knowledge;

static bool stores_reference(const IrNode *node) {
    return ir_is(node, IR_WRITES) && !ir_is(node, IR_STOPS) && node->narrow_type == TYPE_REFERENCE &&
           node->op != IR_CALL_LEAF;
}

/* A store through any other name may be to the new object too. */
static bool is_needless_zero(const IrNode *node, Knowledge *knowledge) {
    if (node->op != IR_STORE_FIELD) {
        knowledge->written |= ir_is(node, IR_CLOBBERS) ? UINT64_MAX : 0;
        return false;
    }
    uint64_t word = 1ull << (uint64_t)node->number / sizeof(uint32_t) % 64;
    if (node->inputs[0] == knowledge->newest && ir_is_constant(node->inputs[1], 0) &&
        node->order == ORDER_PLAIN && !(knowledge->written & word) && !knowledge->may_be_published)
        return true;
    knowledge->written |= word;
    return false;
}

/* The object is live from its allocation to the store, so any collection in between finds it in the frame. */
static void leave_card_to_collector(IrNode *store) {
    store->hints |= IR_NO_CARD_MARK;
    store->inputs[0]->hints |= IR_STAYS_DIRTY;
}

static void visit(IrNode *node, Knowledge *knowledge) {
    if (ir_is(node, IR_STOPS)) {
        *knowledge = (Knowledge){node->op == IR_NEW || node->op == IR_NEW_ARRAY ? node : NULL};
        return;
    }
    if (node->op == IR_CALL_LEAF || node->op == IR_ROUTINE)
        knowledge->may_be_published = true;
    if (!stores_reference(node))
        return;
    const IrNode *value = node->inputs[node->input_count - 1];
    bool is_into_newest = node->inputs[0] == knowledge->newest;
    bool is_field = node->op == IR_STORE_FIELD;
    if (is_into_newest || ir_is_constant(value, 0) || (is_field && node->inputs[0] == knowledge->marked))
        node->hints |= IR_NO_CARD_MARK;
    else if (is_field && node->inputs[0]->op == IR_NEW)
        leave_card_to_collector(node);
    else if (is_field)
        knowledge->marked = node->inputs[0];
    if (ir_is(value, IR_FLOATS) || (is_into_newest && !knowledge->may_be_published))
        node->hints |= IR_NO_FENCE;
    else
        knowledge->may_be_published = true;
}

static void relax_if_private(IrNode *node, const Knowledge *knowledge) {
    if (node->op == IR_STORE_FIELD && node->inputs[0] == knowledge->newest && !knowledge->may_be_published)
        node->order = ORDER_PLAIN;
}

static bool is_kept(const IrNode *node, void *knowledge) {
    relax_if_private((IrNode *)node, knowledge);
    if (is_needless_zero(node, knowledge))
        return false;
    visit((IrNode *)node, knowledge);
    return true;
}

void remove_needless_barriers(IrGraph *graph) {
    Knowledge *at_end = ARENA_NEW(&graph->arena, Knowledge, arrlen(graph->blocks));
    FOR_EACH(block, graph->blocks) {
        /* A predecessor that is yet to be visited has no newest object, so loops need no special care. */
        Knowledge knowledge = block->order > 0 ? at_end[block->predecessors[0]->order] : (Knowledge){0};
        FOR_EACH(predecessor, block->predecessors) {
            if (at_end[predecessor->order].newest != knowledge.newest)
                knowledge.newest = NULL;
            if (at_end[predecessor->order].marked != knowledge.marked)
                knowledge.marked = NULL;
            knowledge.written |= at_end[predecessor->order].written;
            knowledge.may_be_published |= at_end[predecessor->order].may_be_published;
        }
        ir_keep_nodes(block->nodes, is_kept, &knowledge);
        at_end[block->order] = knowledge;
    }
}
