/* A carrier's private lists of free cells, which C and compiled code pop inline.
 * A cell is zeroed but for its first word, the link, which the object's header then overwrites.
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

typedef struct FreeLists {
    void *heads[CELL_KIND_COUNT][SIZE_CLASS_COUNT];
} FreeLists;

/* Writes the header of an unlocked object over the link. */
static inline struct Object *cell_to_object(void *cell, uint32_t class_word) {
    *(uint64_t *)cell = class_word;
    return cell;
}

/* The list is not empty. */
static inline struct Object *free_list_pop(void **list, uint32_t class_word) {
    void **cell = *list;
    *list = *cell;
    return cell_to_object(cell, class_word);
}
