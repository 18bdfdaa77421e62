/* The lock word in an object's header:
 *     0                              free, and never locked
 *     holds << 13 | owner << 2 | 2   reserved for the owner, which may hold it; see reservation.h
 *     4                              free, and never to be reserved
 *     owner << 8 | extra holds << 2  thin
 *     address of a Monitor | 1       inflated
 * An owner is the number of a thread's record. The top bit is apart from these: see OBJECT_IS_PINNED.
 * Any thread may inflate a thin lock, so even its owner changes the word with compare-and-exchange. */
#pragma once

#include "vm/object/object.h"

enum {
    LOCK_UNUSED = 0,
    LOCK_INFLATED = 1,
    LOCK_RESERVED = 2,
    LOCK_KIND_MASK = 3,
    LOCK_FREE = 4,

    LOCK_EXTRA_HOLD = 1 << 2,
    LOCK_EXTRA_HOLDS_MASK = 0xfc,
    LOCK_OWNER_SHIFT = 8,

    RESERVED_OWNER_SHIFT = 2,
    RESERVED_HOLD = 1 << 13,
    /* Leaves the owner's Thread.reservation of a word with up to 3 holds. So a fifth hold is refused, and so
     * is the release of none, which wraps to 7. */
    RESERVED_TEST_MASK = 0xffff & ~(3 * RESERVED_HOLD),
    NO_RESERVATION = 0xffff, /* No word leaves this. */
};

static inline uint32_t lock_word_load(const Object *object) {
    return atomic_load_explicit(&object->lock_word, memory_order_acquire) & ~OBJECT_IS_PINNED;
}

/* Any thread may pin the object meanwhile. */
static inline bool lock_word_replace(Object *object, uint32_t word, uint32_t replacement) {
    uint32_t found = word | (object_is_pinned(object) ? OBJECT_IS_PINNED : 0);
    while (!atomic_compare_exchange_strong(&object->lock_word, &found,
                                           replacement | (found & OBJECT_IS_PINNED))) {
        if ((found & ~OBJECT_IS_PINNED) != word)
            return false;
    }
    return true;
}

static inline bool lock_word_is_reserved(uint32_t word) {
    return (word & LOCK_KIND_MASK) == LOCK_RESERVED;
}

/* The thin or free word that says the same. Any other is left as it is. */
static inline uint32_t lock_word_unreserved(uint32_t word) {
    if (!lock_word_is_reserved(word))
        return word == LOCK_UNUSED ? LOCK_FREE : word;
    uint32_t holds = word / RESERVED_HOLD, owner = word % RESERVED_HOLD >> RESERVED_OWNER_SHIFT;
    return holds ? owner << LOCK_OWNER_SHIFT | (holds - 1) * LOCK_EXTRA_HOLD : LOCK_FREE;
}
