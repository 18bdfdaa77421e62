/* A minor collection never calls libgc's sweep, whose cost grows with the whole heap. The young blocks go to
 * pools instead, and a refill sweeps one just before its use, with no lock. */
#include "vm/heap/nursery.h"

#include "vm/heap/libgc.h"
#include "vm/support/containers.h"

#include <pthread.h>
#include <string.h>

/* Grows only while the world is stopped. In between, threads take from its end. */
typedef struct BlockPool {
    BlockHeader **blocks;
    _Atomic ptrdiff_t remaining; /* May fall below zero. */
} BlockPool;

typedef struct SizeClass {
    BlockPool partly_used;
    BlockFormat format; /* Copied from the first block that libgc makes for this size. */
    atomic_bool has_format;
} SizeClass;

bool young_blocks[HEAP_RANGE_END >> BLOCK_SHIFT];

static SizeClass size_classes[CELL_KIND_COUNT][SIZE_CLASS_COUNT];
static pthread_mutex_t format_lock = PTHREAD_MUTEX_INITIALIZER;
static BlockPool empty_blocks;
static _Atomic size_t taken_bytes;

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
    if (first) {
        young_blocks[(uintptr_t)first >> BLOCK_SHIFT] = true;
        taken_bytes += bytes;
    }
    return (Supply){first, first ? bytes : 0};
}

static Supply sweep_empty_block(BlockHeader *header) {
    size_t size = header->cell_size;
    size_t bytes = block_cell_count(header) * size;
    Supply supply =
        hand_out(header->start, bytes); /* First, or its atomic would wait for the stores below. */
    char *first = memset(header->start, 0, BLOCK_SIZE);
#pragma clang loop unroll_count(4)
    for (char *cell = first; cell < first + bytes - size; cell += size)
        *(void **)cell = cell + size;
    return supply;
}

static Supply sweep_partly_used_block(BlockHeader *header) {
    typedef uintptr_t Granule __attribute__((vector_size(GRANULE_SIZE)));
    size_t size = header->cell_size;
    size_t bytes = 0;
    char *list = NULL;
    for (char *cell = header->start + (block_cell_count(header) - 1) * size; cell >= header->start;
         cell -= size) {
        if (*cell_mark(header, cell))
            continue;
        Granule content = {(uintptr_t)list, 0};
        for (size_t offset = 0; offset < size; offset += GRANULE_SIZE) {
            *(Granule *)(cell + offset) = content;
            content = (Granule){0, 0};
        }
        list = cell;
        bytes += size;
    }
    return hand_out(list, bytes);
}

static void learn_format(SizeClass *size_class, const BlockHeader *header) {
    pthread_mutex_lock(&format_lock);
    if (!size_class->has_format)
        size_class->format = block_format(header);
    size_class->has_format = true;
    pthread_mutex_unlock(&format_lock);
}

static Supply take_from_libgc(CellKind kind, unsigned index) {
    void *first = libgc_take_cells(kind, size_class_bytes(index));
    if (!first)
        return (Supply){0};
    const BlockHeader *header = block_header(first);
    SizeClass *size_class = &size_classes[kind][index];
    if (!size_class->has_format && header->cell_size == size_class_bytes(index))
        learn_format(size_class, header);
    return hand_out(first, (block_cell_count(header) - header->mark_count) * header->cell_size);
}

Supply nursery_take_cells(CellKind kind, unsigned index) {
    SizeClass *size_class = &size_classes[kind][index];
    BlockHeader *header;
    while ((header = pool_take(&size_class->partly_used))) {
        Supply supply = sweep_partly_used_block(header);
        if (supply.first)
            return supply;
    }
    if (size_class->has_format && (header = pool_take(&empty_blocks))) {
        block_set_format(header, &size_class->format);
        return sweep_empty_block(header);
    }
    return take_from_libgc(kind, index);
}

Supply nursery_take_large(size_t size) {
    size = align_up(size, BLOCK_SIZE);
    return hand_out(libgc_take_large(size), size);
}

size_t nursery_bytes(void) {
    return taken_bytes;
}

Object *object_containing(uintptr_t address) {
    if (address < HEAP_RANGE_START || address >= libgc_used_end())
        return NULL;
    BlockHeader *header = block_header_if_used((void *)address);
    Object *object = header ? (Object *)block_cell_at(header, (void *)address) : NULL;
    if (!object || !(is_in_young_block(object) || *cell_mark(header, object)))
        return NULL;
    return cell_holds_object(object) ? object : NULL;
}

/* The same rule as libgc's: the last eighth of a block is not worth a sweep. */
static bool has_room(const BlockHeader *header) {
    return header->mark_count <= block_cell_count(header) * 7 / 8;
}

static void recycle_block(BlockHeader *header) {
    if (block_is_large(header)) {
        if (header->mark_count == 0)
            libgc_free_large(header->start);
    } else if (header->mark_count == 0) {
        pool_add(&empty_blocks, header);
    } else if (has_room(header)) {
        unsigned index = size_class_of(header->cell_size);
        CellKind kind = header->descriptor ? CELL_SCANNED : CELL_LEAF;
        if (size_class_bytes(index) == header->cell_size)
            pool_add(&size_classes[kind][index].partly_used, header);
    }
}

static bool *first_block_flag(void) {
    return &young_blocks[HEAP_RANGE_START >> BLOCK_SHIFT];
}

static size_t block_flag_count(void) {
    return (libgc_used_end() - HEAP_RANGE_START) >> BLOCK_SHIFT;
}

/* From the top down: refills then go up through memory, and libgc merges freed blocks without searching. */
void nursery_recycle(void) {
    bool *first = first_block_flag();
    bool *flag = first + block_flag_count();
    while ((flag = memrchr(first, true, (size_t)(flag - first)))) {
        *flag = false;
        recycle_block(block_header((void *)((uintptr_t)(flag - young_blocks) << BLOCK_SHIFT)));
    }
    taken_bytes = 0;
}

void nursery_release(void) {
    memset(first_block_flag(), false, block_flag_count());
    empty_blocks.remaining = 0;
    for (CellKind kind = 0; kind < CELL_KIND_COUNT; kind++) {
        for (unsigned index = 0; index < SIZE_CLASS_COUNT; index++)
            size_classes[kind][index].partly_used.remaining = 0;
    }
    taken_bytes = 0;
}
