/* The basic blocks and loops of one method's register code, in the order in which the builder visits them. */
#pragma once

#include "compiler/ir/graph.h"

typedef struct LoopHeader {
    IrBlock *block;
    IrNode **phis; /* By register. */
} LoopHeader;

typedef struct FlowBlock {
    uint32_t start, end;
    struct FlowBlock **successors, **predecessors; /* stb_ds arrays; exception handlers count. */
    uint32_t order;
    /* Set if an edge may arrive after the block has been visited: the registers that may have changed by
     * then, as a bit set. In irreducible code, that is every block and every register. */
    uint64_t *assigned;
    bool has_back_edge;
    double count; /* How often it ran, by the profile. */

    /* The builder's own. */
    struct Edge *edges;
    LoopHeader loop;
    /* At a loop entry, the loops around the block have no way in of their own, and come back to it too.
     * A second header keeps them apart from its own loop. */
    LoopHeader around;

    double entering, returning; /* Scratch. */
    uint32_t visit;
} FlowBlock;

typedef struct Flow {
    FlowBlock *blocks;
    uint32_t block_count;
    FlowBlock **block_at; /* By position; NULL inside a block. */
    FlowBlock **order;    /* The reachable blocks, in reverse postorder; an stb_ds array. */
    bool has_loops, is_irreducible;
} Flow;

Flow flow_analyze(Arena *arena, const RegisterCode *code, uint32_t entry_position);
void flow_free(Flow *flow);

static inline bool catch_covers(const CatchRange *range, uint32_t position) {
    return range->start <= position && position < range->end;
}

static inline bool bit_is_set(const uint64_t *bits, uint32_t index) {
    return bits[index / 64] >> (index % 64) & 1;
}
