/* libgc's block headers and their index, which its own headers keep private. This file and libgc.c hold all
 * that Lungo assumes about libgc 8.2 beyond its manual. libgc_start refuses a library that differs, and
 * tests/unit/libgc_test.c checks each assumption against the public calls. */
#pragma once

#include "vm/heap/free_lists.h"

/* A block holds cells of one size. Anything larger than MAX_CELL_SIZE has whole blocks to itself. */
enum { BLOCK_SHIFT = 12, BLOCK_SIZE = 1 << BLOCK_SHIFT, MAX_CELL_SIZE = BLOCK_SIZE / 2 };
enum { BLOCK_GRANULES = BLOCK_SIZE / GRANULE_SIZE, BLOCK_IS_FREE = 4 };

typedef struct BlockHeader {
    void *list_links[2];
    char *start;
    uint8_t kind, flags;
    uint16_t last_swept;
    size_t cell_size;
    uintptr_t descriptor; /* 0 if the cells are leaves. */
    const void *offset_map;
    size_t mark_count; /* Markers race to update it, so it is exact only in being zero or not. */
    uint8_t marks[BLOCK_GRANULES + 1]; /* One for each granule at which a cell starts. */
} BlockHeader;

enum { INDEX_SHIFT = 10, INDEX_BLOCKS = 1 << INDEX_SHIFT, INDEX_BUCKETS = 2048 };

typedef struct BlockIndex {
    /* A value below BLOCK_SIZE is how many blocks to go back towards a large object's start; 0 is none. */
    BlockHeader *headers[INDEX_BLOCKS];
    struct BlockIndex *ascending, *descending;
    uintptr_t key;
    struct BlockIndex *next_in_bucket; /* The last of a bucket is a shared, empty index that has no next. */
} BlockIndex;

extern BlockIndex **block_indexes;

/* For an address in a block of cells, or in the first block of a large object. */
static inline BlockHeader *block_header(const void *address) {
    uintptr_t block = (uintptr_t)address >> BLOCK_SHIFT;
    uintptr_t key = block >> INDEX_SHIFT;
    const BlockIndex *index = block_indexes[key % INDEX_BUCKETS];
    while (UNLIKELY(index->key != key) && index->next_in_bucket)
        index = index->next_in_bucket;
    return index->headers[block % INDEX_BLOCKS];
}

/* For any address: NULL unless it lies in a block that is in use. */
static inline BlockHeader *block_header_if_used(const void *address) {
    BlockHeader *header = block_header(address);
    while (header && (uintptr_t)header < BLOCK_SIZE) {
        address = (const char *)address - (uintptr_t)header * BLOCK_SIZE;
        header = block_header(address);
    }
    return header && !(header->flags & BLOCK_IS_FREE) ? header : NULL;
}

static inline bool block_is_large(const BlockHeader *header) {
    return header->cell_size > MAX_CELL_SIZE;
}

static inline uint32_t block_cell_count(const BlockHeader *header) {
    return block_is_large(header) ? 1 : BLOCK_SIZE / (uint32_t)header->cell_size;
}

/* The cell that holds an address of this block, or NULL for the spare bytes at its end. */
static inline char *block_cell_at(const BlockHeader *header, const void *address) {
    if (block_is_large(header))
        return header->start;
    uint32_t offset = (uintptr_t)address % BLOCK_SIZE;
    offset -= offset % (uint32_t)header->cell_size;
    return offset + header->cell_size <= BLOCK_SIZE ? header->start + offset : NULL;
}

static inline uint8_t *cell_mark(BlockHeader *header, const void *cell) {
    return &header->marks[(uintptr_t)cell % BLOCK_SIZE / GRANULE_SIZE];
}

static inline bool block_is_in_use(const BlockHeader *header) {
    return (uintptr_t)header >= BLOCK_SIZE && !(header->flags & BLOCK_IS_FREE);
}

/* libgc never reads a descriptor here, beyond telling pointer-free blocks from others. */
enum { SCANNED_DESCRIPTOR = GRANULE_SIZE };

static inline CellKind block_cell_kind(const BlockHeader *header) {
    return header->descriptor ? CELL_SCANNED : CELL_LEAF;
}

/* libgc sets a mark just past the last cell when it clears the others. mark_count leaves it out. */
static inline uint8_t *block_end_mark(BlockHeader *header) {
    size_t bytes = block_is_large(header) ? BLOCK_SIZE : block_cell_count(header) * header->cell_size;
    return &header->marks[bytes / GRANULE_SIZE];
}

/* Divides an unmarked block into cells. */
static inline void block_set_format(BlockHeader *header, CellKind kind, size_t cell_size) {
    header->cell_size = cell_size;
    header->descriptor = kind == CELL_SCANNED ? SCANNED_DESCRIPTOR : 0;
}
