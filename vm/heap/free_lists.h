/* A carrier's private lists of free cells, which C and compiled code pop inline.
 * A cell is zeroed but for its first word, the link, which the object's header then overwrites. A link of 0
 * means the very next cell. So an empty block needs no linking, and a pop need not wait for the link, only
 * guess it. Any other link is LINK_BIAS more than the next cell's address, or than NULL.
 * A pop also prefetches the same part of the list's next block. All at once, at a refill, that would stall.
 * The lists are dropped at each collection. */
#pragma once

#include "vm/support/basics.h"

enum { GRANULE_SHIFT = 4, GRANULE_SIZE = 1 << GRANULE_SHIFT, MAX_INLINE_GRANULES = 16 };

/* Up to MAX_INLINE_GRANULES a size class is the size in granules. Only heap_alloc uses those above. */
enum { SIZE_CLASS_COUNT = 31 };

typedef enum __attribute__((packed)) CellKind {
    CELL_LEAF,    /* Never scanned: holds no reference, and its class is never unloaded. */
    CELL_SCANNED, /* Scanned as its class says. */
    CELL_KIND_COUNT,
} CellKind;

enum { BLOCKS_PER_CLAIM = 16, LINK_BIAS = 2 };

typedef struct FreeList {
    void *head;
    ptrdiff_t to_next_block; /* In bytes; 0 if none has been set aside. */
} FreeList;

typedef struct FreeLists {
    FreeList by_size[CELL_KIND_COUNT][SIZE_CLASS_COUNT];
    struct BlockHeader *next_blocks[CELL_KIND_COUNT][SIZE_CLASS_COUNT];
    /* Empty blocks are claimed several at a time, so that threads seldom meet at the pool. */
    struct BlockHeader *claimed[BLOCKS_PER_CLAIM];
    size_t claimed_count;
    size_t taken_bytes;
} FreeLists;

/* Writes the header of an unlocked object over the link. */
static inline struct Object *cell_to_object(void *cell, uint32_t class_word) {
    *(uint64_t *)cell = class_word;
    return cell;
}

static inline void *next_free_cell(void *cell, size_t cell_size) {
    uintptr_t link = *(uintptr_t *)cell;
    return __builtin_expect_with_probability(link == 0, true, 0.999) ? (char *)cell + cell_size
                                                                     : (void *)(link - LINK_BIAS);
}

/* The list is not empty. */
static inline struct Object *free_list_pop(FreeList *list, size_t cell_size, uint32_t class_word) {
    char *cell = list->head;
    list->head = next_free_cell(cell, cell_size);
    for (size_t offset = 0; offset < cell_size; offset += CACHE_LINE_SIZE)
        __builtin_prefetch(cell + list->to_next_block + offset, 1);
    return cell_to_object(cell, class_word);
}
