/* Removes the nodes that have no effect and whose values nothing needs. */
#include "compiler/passes/passes.h"

typedef struct Marker {
    bool *is_live;
    IrNode **work;
} Marker;

static bool is_removable(const IrNode *node) {
    if (node->op == IR_NEW_ARRAY)
        return node->inputs[1]->op == IR_CONSTANT &&
               (uint64_t)node->inputs[1]->number <= MAX_REMOVABLE_LENGTH;
    return ir_is(node, IR_PURE) || node->op == IR_NEW || node->op == IR_BOX || node->op == IR_VECTOR_BOX ||
           node->op == IR_VIRTUAL || (ir_is(node, IR_READS) && node->order == ORDER_PLAIN);
}

/* Such a store is needed only if its array is. */
static bool fills_removable_array(const IrNode *node) {
    bool is_store = node->op == IR_STORE_ELEMENT ||
                    (node->op == IR_STORE_RAW && node->hints & IR_SPARES_FIELDS) ||
                    (node->op == IR_CALL_LEAF && node->number == RUNTIME_COPY_ELEMENTS);
    return is_store && node->order == ORDER_PLAIN && node->inputs[0]->op == IR_NEW_ARRAY &&
           is_removable(node->inputs[0]);
}

static void mark(IrNode *node, void *context) {
    Marker *marker = context;
    node->hints &= ~IR_UNUSED;
    if (!marker->is_live[node->id]) {
        marker->is_live[node->id] = true;
        arrput(marker->work, node);
    }
}

static bool is_live(const IrNode *node, void *context) {
    return ((const Marker *)context)->is_live[node->id];
}

static void mark_inputs(Marker *marker) {
    while (arrlen(marker->work) > 0) {
        const IrNode *node = arrpop(marker->work);
        for (uint32_t i = 0; i < node->input_count; i++)
            mark(node->inputs[i], marker);
        ir_state_for_each_value(node->state, mark, marker);
    }
}

void remove_dead_code(IrGraph *graph) {
    Marker marker = {ARENA_NEW(&graph->arena, bool, graph->node_count)};
    IrNode **stores = NULL;
    FOR_EACH(block, graph->blocks) {
        FOR_EACH(node, block->nodes) {
            if (fills_removable_array(node)) {
                arrput(stores, node);
            } else if (!is_removable(node)) {
                mark(node, &marker);
                if (node->op == IR_NEW_ARRAY)
                    node->hints |= IR_UNUSED; /* Until a use marks it again. */
            }
        }
    }
    while (arrlen(marker.work) > 0) {
        mark_inputs(&marker);
        FOR_EACH(store, stores) {
            if (marker.is_live[store->inputs[0]->id])
                mark(store, &marker);
        }
    }
    arrfree(stores);
    arrfree(marker.work);
    FOR_EACH(block, graph->blocks) {
        ir_keep_nodes(block->phis, is_live, &marker);
        ir_keep_nodes(block->nodes, is_live, &marker);
    }
}
