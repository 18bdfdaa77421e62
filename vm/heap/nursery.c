/* A minor collection never calls libgc's sweep, whose cost grows with the whole heap. The young blocks go to
 * pools instead, so a refill needs libgc and its lock only while the heap is growing. */
#include "vm/heap/nursery.h"

#include "vm/heap/heap.h"
#include "vm/heap/libgc.h"
#include "vm/support/containers.h"
#include "vm/thread/thread.h"

#include <string.h>
#include <sys/param.h>

/* Grows only while the world is stopped. In between, threads take from its end. */
typedef struct BlockPool {
    BlockHeader **blocks;
    _Atomic ptrdiff_t remaining; /* May fall below zero. */
} BlockPool;

static BlockPool partly_used[CELL_KIND_COUNT][SIZE_CLASS_COUNT], empty_blocks;
static _Alignas(64) _Atomic size_t taken_bytes;
static uint64_t taken_earlier;

static void start_counting_afresh(void) {
    taken_earlier += taken_bytes;
    taken_bytes = 0;
}

uint64_t heap_allocated_bytes(void) {
    return taken_earlier + taken_bytes;
}

static BlockHeader *pool_take(BlockPool *pool) {
    if (pool->remaining <= 0)
        return NULL;
    ptrdiff_t index = --pool->remaining;
    return index >= 0 ? pool->blocks[index] : NULL;
}

static void pool_add(BlockPool *pool, BlockHeader *header) {
    size_t count = pool->remaining > 0 ? (size_t)pool->remaining : 0;
    arrsetlen(pool->blocks, count);
    arrput(pool->blocks, header);
    atomic_store_explicit(&pool->remaining, arrlen(pool->blocks), memory_order_relaxed);
}

static Supply hand_out(void *first, size_t bytes) {
    if (first)
        *block_state(first) = BLOCK_YOUNG;
    return (Supply){first, first ? bytes : 0};
}

static Supply link_empty_block(BlockHeader *header) {
    size_t size = header->cell_size;
    size_t bytes = block_cell_count(header) * size;
    char *first = memset(header->start, 0, BLOCK_SIZE);
    *(uintptr_t *)(first + bytes - size) = LINK_BIAS;
    return hand_out(first, bytes);
}

static Supply link_partly_used_block(BlockHeader *header) {
    typedef uintptr_t Granule __attribute__((vector_size(GRANULE_SIZE)));
    size_t size = header->cell_size;
    uint32_t cell_count = block_cell_count(header), free_count = 0;
    /* Listed first, so that whether a cell is free is never a branch. */
    uint16_t offsets[BLOCK_GRANULES];
    for (size_t offset = 0; offset < cell_count * size; offset += size) {
        offsets[free_count] = (uint16_t)offset;
        free_count += !header->marks[offset / GRANULE_SIZE];
    }
    header->mark_count = cell_count - free_count;
    taken_bytes += free_count * size;
    Supply supply = hand_out(free_count ? header->start + offsets[0] : NULL, free_count * size);
    for (uint32_t i = 0; i < free_count; i++) {
        Granule *cell = (Granule *)(header->start + offsets[i]);
        uintptr_t next = i + 1 < free_count ? (uintptr_t)header->start + offsets[i + 1] : 0;
        Granule content = {next == (uintptr_t)cell + size ? 0 : next + LINK_BIAS, 0};
        for (size_t granule = 0; granule < size / GRANULE_SIZE; granule++) {
            cell[granule] = content;
            content = (Granule){0, 0};
        }
    }
    return supply;
}

static bool claim_empty_blocks(FreeLists *lists) {
    if (empty_blocks.remaining > 0) {
        ptrdiff_t end = atomic_fetch_sub(&empty_blocks.remaining, BLOCKS_PER_CLAIM);
        for (ptrdiff_t i = MAX(end - BLOCKS_PER_CLAIM, 0); i < end; i++)
            lists->claimed[lists->claimed_count++] = empty_blocks.blocks[i];
    }
    if (lists->claimed_count == 0 && (lists->claimed[0] = libgc_take_block()))
        lists->claimed_count = 1;
    taken_bytes += lists->claimed_count * BLOCK_SIZE;
    return lists->claimed_count > 0;
}

Supply nursery_take_cells(FreeLists *lists, CellKind kind, unsigned size_class) {
    for (BlockHeader *header; (header = pool_take(&partly_used[kind][size_class]));) {
        Supply supply = link_partly_used_block(header);
        if (supply.first)
            return supply;
    }
    if (lists->claimed_count == 0 && !claim_empty_blocks(lists))
        return (Supply){0};
    BlockHeader *header = lists->claimed[--lists->claimed_count];
    if (lists->claimed_count > 0)
        __builtin_prefetch(lists->claimed[lists->claimed_count - 1], 1);
    block_set_format(header, kind, size_class_bytes(size_class));
    return link_empty_block(header);
}

/* Handed out, the blocks are recycled by the next collection like any others. */
void heap_thread_ends(Thread *thread) {
    FreeLists *lists = &thread->carrier->free_lists;
    while (lists->claimed_count > 0)
        link_empty_block(lists->claimed[--lists->claimed_count]);
}

void nursery_drop_lists(FreeLists *lists) {
    for (size_t i = 0; i < lists->claimed_count; i++)
        pool_add(&empty_blocks, lists->claimed[i]);
    taken_bytes -= lists->claimed_count * BLOCK_SIZE;
    *lists = (FreeLists){0};
}

Supply nursery_take_large(size_t size) {
    size = align_up(size, BLOCK_SIZE);
    Supply supply = hand_out(libgc_take_large(size), size);
    taken_bytes += supply.bytes;
    return supply;
}

size_t nursery_bytes(void) {
    return taken_bytes;
}

/* The last eighth of a block is not worth a refill. */
bool block_has_room(const BlockHeader *header) {
    return !block_is_large(header) && header->mark_count <= block_cell_count(header) * 7 / 8;
}

void nursery_adopt(BlockHeader *header) {
    pool_add(&partly_used[block_cell_kind(header)][size_class_of(header->cell_size)], header);
}

static void recycle_block(BlockHeader *header) {
    *block_state(header->start) = header->mark_count > 0 ? BLOCK_OLD : BLOCK_EMPTY;
    if (header->mark_count > 0) {
        if (block_has_room(header))
            nursery_adopt(header);
    } else if (block_is_large(header)) {
        libgc_free(header);
    } else {
        pool_add(&empty_blocks, header);
    }
}

/* From the top down: refills then go up through memory, and libgc merges freed blocks without searching. */
void nursery_recycle(void) {
    for (uintptr_t block = libgc_used_end(); (block = block_before(block, BLOCK_YOUNG));)
        recycle_block(block_header((void *)block));
    start_counting_afresh();
}

void nursery_forget_used_blocks(void) {
    for (CellKind kind = 0; kind < CELL_KIND_COUNT; kind++) {
        for (unsigned size_class = 0; size_class < SIZE_CLASS_COUNT; size_class++)
            partly_used[kind][size_class].remaining = 0;
    }
    start_counting_afresh();
}

/* libgc frees the blocks whose count of marks is zero. */
void nursery_withhold_empty_blocks(void) {
    for (uintptr_t block = libgc_used_end(); (block = block_before(block, BLOCK_YOUNG));) {
        BlockHeader *header = block_header((void *)block);
        if (header->mark_count == 0 && !block_is_large(header))
            recycle_block(header);
    }
    for (ptrdiff_t i = 0; i < empty_blocks.remaining; i++)
        empty_blocks.blocks[i]->mark_count = 1;
}

void nursery_restore_empty_blocks(void) {
    for (ptrdiff_t i = 0; i < empty_blocks.remaining; i++) {
        empty_blocks.blocks[i]->mark_count = 0;
        *block_end_mark(empty_blocks.blocks[i]) = 0;
    }
}

/* The pool's first blocks are its highest, and the last to be used. */
void nursery_trim(size_t kept_bytes) {
    ptrdiff_t excess = empty_blocks.remaining - (ptrdiff_t)(kept_bytes / BLOCK_SIZE);
    if (excess <= 0)
        return;
    for (ptrdiff_t i = 0; i < excess; i++)
        libgc_free(empty_blocks.blocks[i]);
    arrdeln(empty_blocks.blocks, 0, excess);
    empty_blocks.remaining -= excess;
}
