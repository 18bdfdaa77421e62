/* A plugin with a harmless pass and two wrong ones. */
#include "compiler/plugins/plugin.h"

static void make_shifts_signed(IrGraph *graph) {
    FOR_EACH(block, graph->blocks) {
        FOR_EACH(node, block->nodes) {
            if (node->op == IR_USHR)
                node->op = IR_SHR;
        }
    }
}

/* This changes no result until LLVM's optimizer believes it. */
static void deny_overflow(IrGraph *graph) {
    FOR_EACH(block, graph->blocks) {
        FOR_EACH(node, block->nodes) {
            if (node->op == IR_ADD)
                node->hints |= IR_NO_OVERFLOW;
        }
    }
}

PASS_PLUGIN({"harmless", remove_dead_code}, {"signed_shifts", make_shifts_signed},
            {"no_overflow", deny_overflow});
