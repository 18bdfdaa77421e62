/* The natural loops of an ordered graph. An irreducible graph is said to have none. */
#pragma once

#include "compiler/ir/emitter.h"

typedef struct IrLoop {
    IrBlock *header;
    IrBlock *preheader; /* The header's first predecessor, and the only one outside the loop. */
    IrBlock **blocks;   /* In order; an stb_ds array. */
    bool *has_block;    /* By order, counted from the header's. */
    AliasSet written;
    bool is_innermost;
} IrLoop;

/* An stb_ds array, with inner loops before the loops around them. */
IrLoop **loops_find(IrGraph *graph);
void loops_free(IrLoop **loops);

bool block_has_back_edge(const IrBlock *block);
bool loop_contains(const IrLoop *loop, const IrBlock *block);

static inline bool loop_is_invariant(const IrLoop *loop, const IrNode *node) {
    return !node->block || !loop_contains(loop, node->block);
}

/* Whether every pass that goes on to another runs this block. */
bool loop_always_runs(const IrLoop *loop, const IrBlock *block);

/* How often each block runs for one run of the header, indexed like has_block. Inner loops count once. */
float *loop_frequencies(IrGraph *graph, const IrLoop *loop);

/* The state on entry to the loop, for guards that move there; NULL if the header has no poll to copy it from.
 */
IrState *loop_entry_state(IrGraph *graph, const IrLoop *loop);

/* Adds a node just before the end of a block. */
IrNode *block_insert(IrBlock *block, IrNode *node);

/* An int or long variable that moves by a constant step towards a bound, where the loop ends. */
typedef struct CountedLoop {
    IrNode *counter, *next, *bound;
    int32_t step;
    bool is_inclusive; /* The loop still runs with the counter at the bound. */
    IrBlock *test;     /* Ends with the branch that leaves the loop. */
    IrBlock *body;     /* Its successor in the loop. */
} CountedLoop;

bool loop_is_counted(const IrLoop *loop, CountedLoop *counted);

/* Whether the counter is sure to reach the bound, whatever their values. */
static inline bool counter_cannot_wrap(const CountedLoop *counted) {
    return counted->next->hints & IR_NO_OVERFLOW ||
           (!counted->is_inclusive && (counted->step == 1 || counted->step == -1));
}
