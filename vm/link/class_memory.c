/* Allocating the blocks of a class. The first block, and so the last in the chain, is the Class itself. */
#include "vm/link/class_memory.h"

#include "vm/heap/heap.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/support/low_memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct ClassBlock {
    struct ClassBlock *next;
    size_t low_size; /* With this header; 0 for a block of the C heap. */
} ClassBlock;

/* Beside a large heap, metadata may grow by this part of it, so that full collections stay worth their cost.
 */
enum { HEAP_SHARE_DIVISOR = 8 };

static _Atomic size_t permanent_bytes, unloadable_bytes, freed_bytes;
static size_t most_bytes; /* Up to the last time that the total fell. */
static size_t unloadable_after_collection, planned_growth;

static size_t total_bytes(void) {
    return permanent_bytes + unloadable_bytes;
}

static size_t limit_bytes(void) {
    return flags.max_metadata_size ? flags.max_metadata_size : SIZE_MAX;
}

MetadataUsage metadata_usage(void) {
    size_t used = MIN(total_bytes(), limit_bytes());
    size_t most = __atomic_load_n(&most_bytes, __ATOMIC_RELAXED);
    return (MetadataUsage){used, MIN(MAX(used, most), limit_bytes()), freed_bytes};
}

void metadata_plan_growth(void) {
    unloadable_after_collection = unloadable_bytes;
    planned_growth = MAX(unloadable_after_collection / 2, heap_usage().used / HEAP_SHARE_DIVISOR);
}

static bool has_outgrown_plan(void) {
    size_t used = unloadable_bytes;
    return used - MIN(used, unloadable_after_collection) > MAX(planned_growth, flags.metadata_growth);
}

static _Atomic size_t *counter_of(const Class *class) {
    return class->is_permanent ? &permanent_bytes : &unloadable_bytes;
}

void class_count_memory(Class *class, size_t size) {
    class->memory_size += size;
    *counter_of(class) += size;
}

static void *attach(Class *class, ClassBlock *block, size_t size) {
    class_count_memory(class, size);
    block->next = atomic_load_explicit(&class->blocks, memory_order_relaxed);
    while (!atomic_compare_exchange_weak(&class->blocks, &block->next, block))
        continue;
    return block + 1;
}

static ClassBlock *try_low_block(size_t size) {
    ClassBlock *block = total_bytes() + size <= limit_bytes() ? low_alloc(size) : NULL;
    if (block)
        block->low_size = size;
    return block;
}

static ClassBlock *low_block_new(Thread *thread, size_t size) {
    ClassBlock *block = try_low_block(sizeof(ClassBlock) + size);
    for (int attempt = 0; !block && attempt < 2; attempt++) {
        heap_collect_for_metadata(thread, NULL, attempt > 0);
        block = try_low_block(sizeof(ClassBlock) + size);
    }
    if (!block)
        throw_out_of_memory(thread, "Metaspace");
    return block;
}

Class *class_new(Thread *thread, uint32_t vtable_capacity, bool is_permanent) {
    if (!is_permanent && has_outgrown_plan())
        heap_collect_for_metadata(thread, has_outgrown_plan, false);
    ClassBlock *block = low_block_new(thread, sizeof(Class) + vtable_capacity * sizeof(uint32_t));
    if (!block)
        return NULL;
    Class *class = (Class *)(block + 1);
    class->is_permanent = is_permanent;
    return attach(class, block, block->low_size);
}

void class_set_name(Class *class, const Symbol *name) {
    symbol_release(class->name);
    class->name = symbol_retain(name);
}

void *class_alloc(Class *class, size_t size) {
    size += sizeof(ClassBlock);
    return attach(class, checked_calloc(1, size), size);
}

void *class_alloc_low(Thread *thread, Class *class, size_t size) {
    ClassBlock *block = low_block_new(thread, size);
    return block ? attach(class, block, block->low_size) : NULL;
}

const char *class_keep_text(Class *class, char *text) {
    size_t size = strlen(text) + 1;
    const char *kept = memcpy(class_alloc(class, size), text, size);
    free(text);
    return kept;
}

void class_free(Class *class) {
    __atomic_fetch_max(&most_bytes, total_bytes(), __ATOMIC_RELAXED);
    *counter_of(class) -= class->memory_size;
    freed_bytes += class->memory_size;
    symbol_release(class->name);
    if (class->file)
        class_file_free(class->file);
    for (ClassBlock *block = class->blocks, *next; block; block = next) {
        next = block->next;
        if (block->low_size)
            low_free(block, block->low_size);
        else
            free(block);
    }
}
