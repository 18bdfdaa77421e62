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

static bool is_needed(const IrNode *node, void *graph) {
    if (node->op == IR_POLL)
        return block_has_back_edge(node->block);
    return node->op != IR_CHECK_STACK || calls_java(graph);
}

void remove_needless_polls(IrGraph *graph) {
    FOR_EACH(block, graph->blocks)
        ir_keep_nodes(block->nodes, is_needed, graph);
}
