/* Allocating the blocks of a class. The first block, and so the last in the chain, is the Class itself. */
#include "vm/link/class_memory.h"

#include "vm/object/exception.h"
#include "vm/support/fatal.h"
#include "vm/support/low_memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct ClassBlock {
    struct ClassBlock *next;
    size_t low_size; /* With this header; 0 for a block of the C heap. */
} ClassBlock;

static void *attach(Class *class, ClassBlock *block) {
    block->next = atomic_load_explicit(&class->blocks, memory_order_relaxed);
    while (!atomic_compare_exchange_weak(&class->blocks, &block->next, block))
        continue;
    return block + 1;
}

static ClassBlock *low_block_new(Thread *thread, size_t size) {
    ClassBlock *block = low_alloc(sizeof(ClassBlock) + size);
    if (!block) {
        throw_out_of_memory(thread, "Metaspace");
        return NULL;
    }
    block->low_size = sizeof(ClassBlock) + size;
    return block;
}

Class *class_new(Thread *thread, uint32_t vtable_capacity) {
    ClassBlock *block = low_block_new(thread, sizeof(Class) + vtable_capacity * sizeof(uint32_t));
    return block ? attach((Class *)(block + 1), block) : NULL;
}

void *class_alloc(Class *class, size_t size) {
    return attach(class, checked_calloc(1, sizeof(ClassBlock) + size));
}

void *class_alloc_low(Thread *thread, Class *class, size_t size) {
    ClassBlock *block = low_block_new(thread, size);
    return block ? attach(class, block) : NULL;
}

const char *class_keep_text(Class *class, char *text) {
    size_t size = strlen(text) + 1;
    const char *kept = memcpy(class_alloc(class, size), text, size);
    free(text);
    return kept;
}

void class_free(Class *class) {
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
