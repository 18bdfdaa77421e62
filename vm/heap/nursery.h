/* The young generation: the blocks that were handed to threads since the last collection.
 * A block's free cells are zeroed and linked when it is handed out, with no lock. */
#pragma once

#include "vm/heap/blocks.h"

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

Supply nursery_take_cells(FreeLists *lists, CellKind kind, unsigned size_class);
Supply nursery_take_large(size_t size);

/* What has been taken since the last collection. */
size_t nursery_bytes(void);

/* Whether a block with old objects has enough free cells to be handed out again. */
bool block_has_room(const BlockHeader *header);

/* The rest need the world stopped. */

void nursery_drop_lists(FreeLists *lists);

/* A block with room, which is old from now on; NULL if no more can be spared. Several markers may ask at
 * once. */
BlockHeader *nursery_take_for_survivors(CellKind kind, unsigned size_class);

/* After a minor collection's marking: keeps the young blocks that have room for later refills. */
void nursery_recycle(void);

/* Gives libgc back the dead large objects that were kept for reuse. Its own collections must find none. */
void nursery_free_spare_runs(void);
/* Keeps such a block for later refills. */
void nursery_adopt(BlockHeader *header);

/* Before a sweep, which will find them again: forgets the blocks that hold old objects. */
void nursery_forget_used_blocks(void);

/* Around the end of one of libgc's collections, which would free the young blocks that are needed next. */
void nursery_withhold_empty_blocks(void);
void nursery_restore_empty_blocks(void);

/* Gives libgc back the empty blocks beyond that many bytes, and sets some of the rest aside for survivors. */
void nursery_trim(size_t kept_bytes);
