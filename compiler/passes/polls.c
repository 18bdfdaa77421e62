/* Removes the polls of loops that turned out never to repeat, and the stack check of a method that calls
 * no other: its frame fits in the room that is kept for C. */
#include "compiler/ir/loops.h"
#include "compiler/passes/passes.h"

static bool calls_java(const IrGraph *graph) {
    FOR_EACH(block, graph->blocks) {
        FOR_EACH(node, block->nodes) {
            if (node->op == IR_CALL)
                return true;
        }
    }
    return false;
}

/* In an irreducible graph, the edge that closes a cycle need not lead to the block that has its poll. */
static bool is_needed(const IrNode *node, void *context) {
    const IrGraph *graph = context;
    if (node->op == IR_POLL)
        return graph->is_irreducible || block_has_back_edge(node->block);
    bool counts = node->input_count > 0;
    return node->op != IR_CHECK_STACK || counts || calls_java(graph);
}

void remove_needless_polls(IrGraph *graph) {
    FOR_EACH(block, graph->blocks)
        ir_keep_nodes(block->nodes, is_needed, graph);
}
