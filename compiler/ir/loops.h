/* The natural loops of an ordered graph. An irreducible graph is said to have none. */
#pragma once

#include "compiler/ir/emitter.h"

typedef struct IrLoop {
    IrBlock *header;
    IrBlock *preheader; /* The header's first predecessor, and the only one outside the loop. */
    IrBlock **blocks;   /* In order; an stb_ds array. */
    bool *has_block;    /* By order, counted from the header's. */
    AliasSet written;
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
void loop_guard_entry(IrGraph *graph, const IrLoop *loop, IrState *entry_state, IrNode *condition);

/* Makes a state of the header's start into that at the end of one of its predecessors. */
void loop_take_state_back(const IrLoop *loop, IrState *state, size_t predecessor);

/* Adds a node just before the end of a block. */
IrNode *block_insert(IrBlock *block, IrNode *node);
IrNode *block_insert_conversion(IrGraph *graph, IrBlock *block, IrNode *value,
                                JavaType type); /* If needed. */

void block_swap_successors(IrBlock *block);

/* A counter is an int or long phi of the header to which each pass adds one constant. Returns the counter
 * that the value is, or is the next value of; otherwise NULL. */
IrNode *loop_counter_of(const IrLoop *loop, IrNode *value);

/* If the block ends with a branch that may leave the loop, and that every pass meets, its successor inside.
 */
IrBlock *loop_block_after_test(const IrLoop *loop, const IrBlock *block);

/* Whether the block is the only way back to the header, and does nothing else. */
bool loop_only_repeats(const IrLoop *loop, const IrBlock *block);

/* A counter that moves towards a bound, where the loop ends. */
typedef struct CountedLoop {
    IrNode *counter, *next, *bound;
    int32_t step;
    bool is_inclusive; /* The loop still runs with the counter at the bound. */
    bool tests_next;   /* The test is of the next value, and is the last thing in a pass. */
    IrBlock *test;     /* Ends with the branch that leaves the loop. */
    IrBlock *body;     /* Its successor in the loop. */
} CountedLoop;

bool loop_is_counted(const IrLoop *loop, CountedLoop *counted);

/* Whether this block of the loop runs only for the counter's values that have a pass of their own. */
static inline bool counted_is_in_body(const CountedLoop *counted, const IrBlock *block) {
    return counted->tests_next || ir_dominates(counted->body, block);
}

/* Whether the counter is sure to reach the bound, whatever their values. */
static inline bool counter_cannot_wrap(const CountedLoop *counted) {
    return counted->next->hints & IR_NO_OVERFLOW ||
           (!counted->is_inclusive && !counted->tests_next && (counted->step == 1 || counted->step == -1));
}
