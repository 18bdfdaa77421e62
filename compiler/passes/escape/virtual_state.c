#include "compiler/passes/escape/virtual_state.h"

#include <string.h>

IrNode *add_token(IrGraph *graph, size_t input_count, IrNode *const *inputs) {
    IrNode *token = ir_new_node(graph, IR_VIRTUAL, TYPE_REFERENCE, input_count, inputs);
    token->block = graph->blocks[0];
    arrins(token->block->nodes, 0, token);
    return token;
}

static bool ends_with(const IrState *state, uint32_t first, StateEntries entries) {
    return state->count == first + entries.count &&
           memcmp(state->registers + first, entries.places, entries.count * sizeof *entries.places) == 0 &&
           memcmp(state->values + first, entries.values, entries.count * sizeof(IrNode *)) == 0;
}

IrState *state_with_entries(IrGraph *graph, const IrState *state, StateEntries entries, IrState **last) {
    if (!*last || !ends_with(*last, state->count, entries)) {
        *last = ir_extend_state(graph, state, entries.count);
        memcpy((*last)->registers + state->count, entries.places, entries.count * sizeof *entries.places);
        memcpy((*last)->values + state->count, entries.values, entries.count * sizeof(IrNode *));
    }
    return *last;
}
