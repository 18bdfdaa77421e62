/* Replaces each phi that can have only one value by that value. */
#include "compiler/passes/passes.h"

static IrNode *only_value(const IrNode *phi) {
    IrNode *only = NULL;
    for (uint32_t i = 0; i < phi->input_count; i++) {
        IrNode *input = ir_resolved(phi->inputs[i]);
        if (input == phi || input == only)
            continue;
        if (only)
            return NULL;
        only = input;
    }
    return only;
}

void remove_trivial_phis(IrGraph *graph) {
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH(block, graph->blocks) {
            FOR_EACH(phi, block->phis) {
                if (!phi->replacement && (phi->replacement = only_value(phi)))
                    changed = true;
            }
        }
    }
    ir_apply_replacements(graph);
}
