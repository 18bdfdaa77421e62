/* What the collector knows of each block, and what a mark means.
 * Marks are sticky: an object is old if it is marked, and young if it is an unmarked one in a young block.
 * Any other cell is dead, and must never be traced.
 * A mark has one of two colours. A marking cycle repaints the old objects that it reaches, and those still in
 * the other colour at its end are dead, though they keep their marks until their block is swept. */
#pragma once

#include "vm/heap/address_space.h"
#include "vm/heap/libgc_blocks.h"
#include "vm/object/object.h"

/* Of a block of cells, or the first block of a large object. */
typedef enum __attribute__((packed)) BlockState {
    BLOCK_EMPTY,
    BLOCK_YOUNG, /* Handed to a thread since the last collection. It may hold old objects too. */
    BLOCK_OLD,
    BLOCK_UNSWEPT, /* Old, but it may hold marks of the dead colour. */
} BlockState;

extern BlockState block_states[HEAP_RANGE_END >> BLOCK_SHIFT];

static inline BlockState *block_state(const void *address) {
    return &block_states[(uintptr_t)address >> BLOCK_SHIFT];
}

static inline bool is_in_young_block(const void *cell) {
    return *block_state(cell) == BLOCK_YOUNG;
}

/* The address of the highest block in that state below `end`, or 0 if there is none. */
uintptr_t block_before(uintptr_t end, BlockState state);

/* The block need not have a header. */
static inline void prefetch_header_at(const void *address, size_t offset) {
    __builtin_prefetch((void *)((uintptr_t)block_header(address) + offset));
}

/* For a walk down through the blocks, whose headers lie scattered. */
static inline void prefetch_header_below(uintptr_t block) {
    enum { DISTANCE = 16 * BLOCK_SIZE };
    prefetch_header_at((void *)(block - DISTANCE), offsetof(BlockHeader, start));
    prefetch_header_at((void *)(block - DISTANCE), offsetof(BlockHeader, mark_count));
}

/* Also makes the old blocks BLOCK_UNSWEPT. */
void blocks_clear_marks(void);

/* Makes every block that is in use BLOCK_UNSWEPT. */
void blocks_await_sweep(void);

extern uint8_t old_colour;  /* What survivors are given. */
extern uint8_t dead_colour; /* 0 unless a sweep is under way. */

static inline uint8_t other_colour(uint8_t colour) {
    return 3 - colour;
}

static inline bool cell_is_old(BlockHeader *header, const void *cell) {
    uint8_t mark = *cell_mark(header, cell);
    return mark != 0 && mark != dead_colour;
}

/* A class word is odd, and a free cell's link is not. */
static inline bool cell_holds_object(const void *cell) {
    return ((const Object *)cell)->class_word % 2;
}

/* The old or young object that holds the address, which may be any number. NULL if there is none. */
Object *object_containing(uintptr_t address);
