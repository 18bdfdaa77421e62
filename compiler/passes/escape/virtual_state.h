/* What it takes to name a virtual object in a state; see StatePlace. */
#pragma once

#include "compiler/ir/graph.h"

/* An IR_VIRTUAL. It lies in the entry block, so that any state may name it. */
IrNode *add_token(IrGraph *graph, size_t input_count, IrNode *const *inputs);

typedef struct StateEntries {
    uint32_t count;
    uint32_t *places;
    IrNode **values;
} StateEntries;

/* A copy of the state with the entries at its end. `*last` keeps the copy, so that guards that shared a state
 * go on sharing one for as long as the entries are the same. */
IrState *state_with_entries(IrGraph *graph, const IrState *state, StateEntries entries, IrState **last);
