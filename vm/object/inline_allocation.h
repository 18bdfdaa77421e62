/* Making an object from a cell that the carrier has at hand. Each gives NULL if there is none. */
#pragma once

#include "vm/link/class.h"
#include "vm/thread/thread.h"

static inline Object *allocate_inline(Thread *thread, const Class *class, size_t size) {
    size_t granules = (size + GRANULE_SIZE - 1) >> GRANULE_SHIFT;
    if (granules > MAX_INLINE_GRANULES)
        return NULL;
    FreeList *list = &thread->carrier->free_lists.by_size[class->cell_kind][granules];
    return LIKELY(list->head) ? free_list_pop(list, (size_t)granules * GRANULE_SIZE, class_word_of(class))
                              : NULL;
}

static inline Object *instance_new_inline(Thread *thread, const Class *class) {
    return allocate_inline(thread, class, class->instance_size);
}

/* A negative length reads as one too large for a free list. */
static inline Array *array_new_inline(Thread *thread, const Class *class, int32_t length,
                                      unsigned size_shift) {
    size_t size = sizeof(Array) + ((size_t)(uint32_t)length << size_shift);
    Array *array = (Array *)allocate_inline(thread, class, size);
    if (LIKELY(array))
        array->length = length;
    return array;
}
