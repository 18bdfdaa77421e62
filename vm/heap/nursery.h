/* The young generation: the blocks that were handed to threads since the last collection.
 * Marks are sticky, so an object is old if it is marked, and young if it is an unmarked one in a young block.
 * A block is swept when it is handed out. Any other unmarked cell is dead, and must never be traced. */
#pragma once

#include "vm/heap/address_space.h"
#include "vm/heap/libgc_blocks.h"
#include "vm/object/object.h"

extern bool young_blocks[HEAP_RANGE_END >> BLOCK_SHIFT];

static inline bool is_in_young_block(const void *cell) {
    return young_blocks[(uintptr_t)cell >> BLOCK_SHIFT];
}

/* A class word is odd, and a free cell's link is not. */
static inline bool cell_holds_object(const void *cell) {
    return ((const Object *)cell)->class_word % 2;
}

/* The size classes above MAX_INLINE_GRANULES are the largest cells of which 15, 14 ... 2 fit a block. */
static inline unsigned size_class_of(size_t size) {
    unsigned granules = (unsigned)(size + GRANULE_SIZE - 1) / GRANULE_SIZE;
    return granules <= MAX_INLINE_GRANULES ? granules : SIZE_CLASS_COUNT + 1 - BLOCK_GRANULES / granules;
}

static inline size_t size_class_bytes(unsigned size_class) {
    bool is_exact = size_class <= MAX_INLINE_GRANULES;
    return GRANULE_SIZE * (is_exact ? size_class : BLOCK_GRANULES / (SIZE_CLASS_COUNT + 1 - size_class));
}

/* A list of zeroed cells, or one large object's memory. */
typedef struct Supply {
    void *first; /* NULL if the heap is full. */
    size_t bytes;
} Supply;

Supply nursery_take_cells(CellKind kind, unsigned size_class);
Supply nursery_take_large(size_t size);

/* What has been taken since the last collection. */
size_t nursery_bytes(void);

/* The rest need the world stopped. */

/* The old or young object that holds the address, which may be any number. NULL if there is none. */
Object *object_containing(uintptr_t address);

/* After a minor collection's marking: keeps the young blocks that have room for later refills. */
void nursery_recycle(void);

/* Before a full collection: leaves every block to libgc. */
void nursery_release(void);
