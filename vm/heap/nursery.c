/* A minor collection never calls libgc's sweep, whose cost grows with the whole heap. The young blocks go to
 * pools instead, so a refill needs libgc and its lock only while the heap is growing. */
#include "vm/heap/nursery.h"

#include "vm/heap/heap.h"
#include "vm/heap/libgc.h"
#include "vm/heap/shunned_blocks.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/thread/thread.h"

#include <emmintrin.h>
#include <string.h>
#include <sys/param.h>

enum {
    MAX_BLOCKS_PER_REFILL = 6,
    TAKEN_PER_EXTRA_BLOCK = 256 << 10,
    TAKEN_BY_BUSY_THREAD = 256 << 10,
    COLLECTIONS_RESERVED_FOR = 8,
    SPARE_FOR_SURVIVORS = 32,
    HEAP_PER_MOVED_BYTE = 16,
    LONGEST_SPARE_RUN = 16, /* In blocks. For more, zeroing outweighs what libgc costs. */
};

/* Grows only while the world is stopped. In between, threads take from its end. */
typedef struct BlockPool {
    _Alignas(CACHE_LINE_SIZE) BlockHeader **blocks;
    _Atomic ptrdiff_t remaining; /* May fall below zero. */
    /* Blocks with holes are slow to allocate from, and only survivors fill them for good. So threads leave
     * some for the next collections, by how many the last ones took. */
    ptrdiff_t reserved;
    _Atomic ptrdiff_t taken_for_survivors;
} BlockPool;

static BlockPool partly_used[CELL_KIND_COUNT][SIZE_CLASS_COUNT], empty_blocks;
/* The lowest empty blocks. The old generation then grows from the bottom, and leaves room for large arrays.
 */
static BlockPool empty_for_survivors;
/* The large objects that the last minor collection found dead, by their number of blocks. */
static BlockPool spare_runs[LONGEST_SPARE_RUN + 1];
static _Alignas(CACHE_LINE_SIZE) _Atomic size_t taken_bytes;
static uint64_t taken_earlier;

static void start_counting_afresh(void) {
    taken_earlier += taken_bytes;
    taken_bytes = 0;
}

uint64_t heap_allocated_bytes(void) {
    return taken_earlier + taken_bytes;
}

/* Returns how many it took, at most `wanted`. */
static size_t pool_take(BlockPool *pool, BlockHeader **blocks, size_t wanted) {
    if (pool->remaining <= 0)
        return 0;
    size_t count = 0;
    ptrdiff_t end = atomic_fetch_sub(&pool->remaining, (ptrdiff_t)wanted);
    for (ptrdiff_t i = MAX(end - (ptrdiff_t)wanted, 0); i < end; i++)
        blocks[count++] = pool->blocks[i];
    return count;
}

static void pool_add(BlockPool *pool, BlockHeader *header) {
    size_t count = pool->remaining > 0 ? (size_t)pool->remaining : 0;
    arrsetlen(pool->blocks, count);
    arrput(pool->blocks, header);
    atomic_store_explicit(&pool->remaining, arrlen(pool->blocks), memory_order_relaxed);
}

/* A free list under construction. `link` is where its next run of cells is to be named. */
typedef struct NewList {
    uintptr_t *link;
    size_t bytes;
} NewList;

static void append_run(NewList *list, char *start, const char *end, size_t cell_size) {
    memset(start, 0, (size_t)(end - start));
    *block_state(start) = BLOCK_YOUNG;
    *list->link = (uintptr_t)start + LINK_BIAS;
    list->link = (uintptr_t *)(end - cell_size);
    list->bytes += (size_t)(end - start);
}

/* One bit for each of 64 granules, set if it is marked. */
static uint64_t marked_granules(const uint8_t *marks) {
    uint64_t unmarked = 0;
    for (unsigned i = 0; i < 64; i += sizeof(__m128i)) {
        __m128i is_zero = _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)(marks + i)), _mm_setzero_si128());
        unmarked |= (uint64_t)_mm_movemask_epi8(is_zero) << i;
    }
    return ~unmarked;
}

static void append_unmarked_cells(NewList *list, BlockHeader *header) {
    size_t size = header->cell_size, mark_count = 0;
    char *free = header->start, *end = free + block_cell_count(header) * size;
    for (size_t granule = 0; header->mark_count > 0 && granule < BLOCK_GRANULES; granule += 64) {
        for (uint64_t bits = marked_granules(header->marks + granule); bits; bits &= bits - 1) {
            char *cell = header->start + (granule + (size_t)__builtin_ctzll(bits)) * GRANULE_SIZE;
            if (cell >= end)
                break;
            if (cell > free)
                append_run(list, free, cell, size);
            free = cell + size;
            mark_count++;
        }
    }
    if (free < end)
        append_run(list, free, end, size);
    header->mark_count = mark_count;
}

static bool is_shunned_for_its_kind(const BlockHeader *header) {
    return block_cell_kind(header) == CELL_SCANNED && block_is_shunned(header->start);
}

/* Zeroes the free cells of the blocks, and makes one list of them. A shunned block stays out of the list,
 * and is recycled by the next collection. */
static Supply link_blocks(BlockHeader **blocks, size_t count) {
    uintptr_t first, first_unused;
    NewList list = {&first}, unused = {&first_unused};
    for (size_t i = 0; i < count; i++) {
        append_unmarked_cells(is_shunned_for_its_kind(blocks[i]) ? &unused : &list, blocks[i]);
    }
    *list.link = LINK_BIAS;
    return (Supply){(void *)(first - LINK_BIAS), list.bytes};
}

static void count_taken(FreeLists *lists, size_t bytes) {
    lists->taken_bytes += bytes;
    taken_bytes += bytes;
}

static void prefetch_bytes(const void *start, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE_SIZE)
        __builtin_prefetch((const char *)start + offset, 1);
    __builtin_prefetch((const char *)start + size - 1, 1);
}

/* A busy thread takes several blocks at a time, so that threads seldom meet at the pool. */
static Supply take_partly_used_blocks(FreeLists *lists, BlockPool *pool, ptrdiff_t spared) {
    BlockHeader *blocks[MAX_BLOCKS_PER_REFILL];
    size_t wanted = MIN(1 + lists->taken_bytes / TAKEN_PER_EXTRA_BLOCK, MAX_BLOCKS_PER_REFILL);
    for (size_t count; pool->remaining > spared && (count = pool_take(pool, blocks, wanted));) {
        for (size_t i = 0; i < count; i++)
            prefetch_bytes(blocks[i], sizeof(BlockHeader));
        Supply supply = link_blocks(blocks, count);
        count_taken(lists, supply.bytes);
        if (supply.first)
            return supply;
    }
    return (Supply){0};
}

static bool claim_empty_blocks(FreeLists *lists) {
    lists->claimed_count = pool_take(&empty_blocks, lists->claimed, BLOCKS_PER_CLAIM);
    if (lists->claimed_count == 0 && (lists->claimed[0] = libgc_take_block()))
        lists->claimed_count = 1;
    count_taken(lists, lists->claimed_count * BLOCK_SIZE);
    for (size_t i = lists->claimed_count; i-- > 0;)
        prefetch_bytes(lists->claimed[i], offsetof(BlockHeader, marks));
    return lists->claimed_count > 0;
}

/* It gets its format at once, since the pool must not get back what libgc still takes for a large object. */
static BlockHeader *take_empty_block(FreeLists *lists, CellKind kind, unsigned size_class) {
    if (lists->claimed_count == 0 && !claim_empty_blocks(lists))
        return NULL;
    BlockHeader *header = lists->claimed[--lists->claimed_count];
    block_set_format(header, kind, size_class_bytes(size_class));
    return header;
}

/* A busy thread sets the list's next block aside, so that it is in the cache when it comes to be zeroed. */
static BlockHeader *advance_to_empty_block(FreeLists *lists, CellKind kind, unsigned size_class) {
    BlockHeader **next = &lists->next_blocks[kind][size_class];
    BlockHeader *header = *next ?: take_empty_block(lists, kind, size_class);
    *next = header && lists->taken_bytes > TAKEN_BY_BUSY_THREAD ? take_empty_block(lists, kind, size_class)
                                                                : NULL;
    lists->by_size[kind][size_class].to_next_block = *next ? (*next)->start - header->start : 0;
    return header;
}

Supply nursery_take_cells(FreeLists *lists, CellKind kind, unsigned size_class) {
    BlockPool *pool = &partly_used[kind][size_class];
    Supply supply = take_partly_used_blocks(lists, pool, pool->reserved);
    for (BlockHeader *header; !supply.first && (header = advance_to_empty_block(lists, kind, size_class));)
        supply = link_blocks(&header, 1);
    return supply.first ? supply : take_partly_used_blocks(lists, pool, 0);
}

/* A survivor that leaves a pinned neighbour leaves a hole that serves only its own size. So one collection
 * may fill only a small part of the heap with copies. */
static bool survivors_have_had_their_share(void) {
    size_t taken = (size_t)empty_for_survivors.taken_for_survivors * BLOCK_SIZE;
    return taken >= (size_t)flags.max_heap_size / HEAP_PER_MOVED_BYTE;
}

static BlockHeader *take_any_block(BlockPool *pool, CellKind kind, size_t cell_size) {
    BlockHeader *header;
    if (pool_take(pool, &header, 1))
        return header;
    if (survivors_have_had_their_share())
        return NULL;
    if (!pool_take(&empty_for_survivors, &header, 1) && !pool_take(&empty_blocks, &header, 1) &&
        !(header = libgc_take_block()))
        return NULL;
    empty_for_survivors.taken_for_survivors++;
    block_set_format(header, kind, cell_size);
    return header;
}

BlockHeader *nursery_take_for_survivors(CellKind kind, unsigned size_class) {
    BlockPool *pool = &partly_used[kind][size_class];
    for (BlockHeader *header; (header = take_any_block(pool, kind, size_class_bytes(size_class)));) {
        pool->taken_for_survivors++;
        bool is_shunned = is_shunned_for_its_kind(header);
        *block_state(header->start) = is_shunned ? BLOCK_YOUNG : BLOCK_OLD;
        if (!is_shunned)
            return header;
    }
    return NULL;
}

static void give_up_empty_blocks(FreeLists *lists, void (*receive)(BlockHeader *header)) {
    for (size_t i = 0; i < lists->claimed_count; i++)
        receive(lists->claimed[i]);
    lists->claimed_count = 0;
    for (CellKind kind = 0; kind < CELL_KIND_COUNT; kind++) {
        for (unsigned size_class = 0; size_class < SIZE_CLASS_COUNT; size_class++) {
            BlockHeader **next = &lists->next_blocks[kind][size_class];
            if (*next)
                receive(*next);
            *next = NULL;
        }
    }
}

/* Handed out, it is recycled by the next collection like any other. */
static void hand_out_to_nobody(BlockHeader *header) {
    link_blocks(&header, 1);
}

void heap_thread_ends(Thread *thread) {
    give_up_empty_blocks(&thread->carrier->free_lists, hand_out_to_nobody);
}

static void return_to_pool(BlockHeader *header) {
    pool_add(&empty_blocks, header);
    /* It leaves the young generation, but a total that has been reported must not fall. */
    taken_bytes -= BLOCK_SIZE;
    taken_earlier += BLOCK_SIZE;
}

void nursery_drop_lists(FreeLists *lists) {
    give_up_empty_blocks(lists, return_to_pool);
    *lists = (FreeLists){0};
}

static BlockPool *spare_runs_of(size_t bytes) {
    return bytes <= LONGEST_SPARE_RUN * BLOCK_SIZE ? &spare_runs[bytes / BLOCK_SIZE] : NULL;
}

Supply nursery_take_large(size_t size) {
    size_t bytes = align_up(size, BLOCK_SIZE);
    BlockPool *pool = spare_runs_of(bytes);
    BlockHeader *spare = NULL;
    void *start = pool && pool_take(pool, &spare, 1) ? spare->start : libgc_take_large(bytes);
    if (!start)
        return (Supply){0};
    *block_state(start) = BLOCK_YOUNG;
    taken_bytes += bytes;
    if (spare) /* Last, since an atomic instruction would wait for these stores. */
        memset(start, 0, size);
    return (Supply){start, bytes};
}

void nursery_free_spare_runs(void) {
    for (BlockPool *pool = spare_runs; pool < spare_runs + COUNT_OF(spare_runs); pool++) {
        for (ptrdiff_t i = 0; i < pool->remaining; i++)
            libgc_free(pool->blocks[i]);
        pool->remaining = 0;
    }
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
    } else if (!block_is_large(header)) {
        pool_add(&empty_blocks, header);
    } else if (spare_runs_of(header->cell_size)) {
        pool_add(spare_runs_of(header->cell_size), header);
    } else {
        libgc_free(header);
    }
}

static void plan_reserves(void) {
    for (CellKind kind = 0; kind < CELL_KIND_COUNT; kind++) {
        for (unsigned size_class = 0; size_class < SIZE_CLASS_COUNT; size_class++) {
            BlockPool *pool = &partly_used[kind][size_class];
            pool->reserved = pool->reserved * (COLLECTIONS_RESERVED_FOR - 1) / COLLECTIONS_RESERVED_FOR +
                             atomic_exchange(&pool->taken_for_survivors, 0);
        }
    }
}

/* From the top down: refills then go up through memory, and libgc merges freed blocks without searching. */
void nursery_recycle(void) {
    nursery_free_spare_runs();
    for (uintptr_t block = libgc_used_end(); (block = block_before(block, BLOCK_YOUNG));) {
        prefetch_header_below(block);
        recycle_block(block_header((void *)block));
    }
    plan_reserves();
    start_counting_afresh();
}

void nursery_forget_used_blocks(void) {
    for (CellKind kind = 0; kind < CELL_KIND_COUNT; kind++) {
        for (unsigned size_class = 0; size_class < SIZE_CLASS_COUNT; size_class++)
            partly_used[kind][size_class].remaining = 0;
    }
    start_counting_afresh();
}

static void move_last_blocks(BlockPool *from, BlockPool *to, ptrdiff_t count) {
    count = MIN(count, from->remaining);
    for (ptrdiff_t i = 0; i < count; i++)
        pool_add(to, from->blocks[from->remaining - count + i]);
    from->remaining -= MAX(count, 0);
}

/* libgc frees the blocks whose count of marks is zero. */
void nursery_withhold_empty_blocks(void) {
    move_last_blocks(&empty_for_survivors, &empty_blocks, PTRDIFF_MAX);
    for (uintptr_t block = libgc_used_end(); (block = block_before(block, BLOCK_YOUNG));) {
        prefetch_header_below(block);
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
static void free_excess(size_t kept_bytes) {
    ptrdiff_t excess = empty_blocks.remaining - (ptrdiff_t)(kept_bytes / BLOCK_SIZE);
    if (excess <= 0)
        return;
    for (ptrdiff_t i = 0; i < excess; i++)
        libgc_free(empty_blocks.blocks[i]);
    arrdeln(empty_blocks.blocks, 0, excess);
    empty_blocks.remaining -= excess;
}

void nursery_trim(size_t kept_bytes) {
    move_last_blocks(&empty_for_survivors, &empty_blocks, PTRDIFF_MAX);
    free_excess(kept_bytes);
    if (kept_bytes == 0)
        nursery_free_spare_runs();
    ptrdiff_t wanted = atomic_exchange(&empty_for_survivors.taken_for_survivors, 0) + SPARE_FOR_SURVIVORS;
    move_last_blocks(&empty_blocks, &empty_for_survivors, wanted);
}
