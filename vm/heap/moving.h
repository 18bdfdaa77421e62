/* Moving the young survivors of a collection together. Left where they were born, they would each have a
 * cache line to themselves, and their blocks would come back to the threads full of holes.
 *
 * An object moves at most once, and only if no more than other objects' fields refer to it: whatever a root
 * names is pinned (see object_pin). The class word of the cell that it leaves becomes the new Ref, which is
 * even. That lasts until the cell is handed out again. */
#pragma once

#include "vm/heap/blocks.h"
#include "vm/link/class.h"

/* The block that takes the survivors of one size and kind. */
typedef struct Destination {
    BlockHeader *header;
    char *next, *end;
} Destination;

/* Each marker has its own. */
typedef struct Destinations {
    Destination by_size[CELL_KIND_COUNT][MAX_INLINE_GRANULES + 1];
} Destinations;

/* Returns false if there is no more room for survivors. */
bool destination_renew(Destination *destination, CellKind kind, size_t cell_size);

/* Before the young blocks are recycled: gives back the blocks that were not filled. */
void destinations_close(Destinations *destinations);

/* Where an object is now, for one that may have moved in this collection. */
static inline Object *object_after_moving(const Object *object) {
    return cell_holds_object(object) ? (Object *)object : ref_decode(object->class_word);
}

/* 0 for an object that stays where it is. Larger ones fill their cache lines by themselves. */
static inline size_t movable_size(const Object *object, const Class *class) {
    size_t size = class->instance_size;
    if (class_is_array(class))
        size = align_up(sizeof(Array) +
                            ((size_t)((Array *)object)->length << type_size_shift(class->element_type)),
                        GRANULE_SIZE);
    else if (class->shape != SHAPE_INSTANCE)
        return 0;
    return size <= MAX_INLINE_GRANULES * GRANULE_SIZE ? size : 0;
}

/* The next free cell, which is not yet taken. NULL if there is no more room. */
static inline Object *destination_peek(Destination *destination, CellKind kind, size_t cell_size) {
    do {
        for (; destination->next < destination->end; destination->next += cell_size) {
            if (LIKELY(!*cell_mark(destination->header, destination->next)))
                return (Object *)destination->next;
        }
    } while (destination_renew(destination, kind, cell_size));
    return NULL;
}

/* Moves an object whose header says that it is not pinned, and marks it. Returns the copy, or NULL if the
 * object's header says otherwise by now: another marker has moved it, or it has been pinned for want of room.
 */
static inline Object *object_move(Destinations *destinations, Object *object, uint64_t header, size_t size,
                                  uint8_t colour) {
    enum { AHEAD = 4 * CACHE_LINE_SIZE };
    const uint64_t pinned = header | (uint64_t)OBJECT_IS_PINNED << 32;
    CellKind kind = class_of_word((uint32_t)header)->cell_kind;
    Destination *destination = &destinations->by_size[kind][size / GRANULE_SIZE];
    Object *copy = destination_peek(destination, kind, size);
    if (!atomic_compare_exchange_strong((_Atomic uint64_t *)object, &header,
                                        copy ? ref_encode(copy) : pinned) ||
        !copy)
        return NULL;

    __builtin_prefetch((char *)copy + AHEAD, 1);
#pragma clang loop unroll(disable)
    for (size_t offset = 0; offset < size; offset += GRANULE_SIZE) {
        __builtin_memcpy_inline((char *)copy + offset, (char *)object + offset, GRANULE_SIZE);
    }
    *(uint64_t *)copy = pinned;
    *cell_mark(destination->header, copy) = colour;
    destination->header->mark_count++;
    destination->next += size;
    return copy;
}
