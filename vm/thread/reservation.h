/* Most objects are only ever locked by one thread. So the first reserves the lock, and then takes and
 * releases it with plain stores to the lock word's low half, which leave the collector's bit alone. Another
 * thread has to stop the world to cancel a reservation. Two rules keep that rare:
 * - A class whose instances have been cancelled a few times gets no more reservations.
 * - After a few cancellations, no reservation is used until the next collection, and any thread may cancel
 * one with compare-and-exchange. That is switched only while the world is stopped. */
#pragma once

#include "vm/thread/lock_word.h"
#include "vm/thread/thread.h"

static inline _Atomic uint16_t *reserved_half(Object *object) {
    return (_Atomic uint16_t *)&object->lock_word;
}

/* Compiled code does the same as these two. */
static inline bool reservation_try_enter(const Thread *thread, Object *object) {
    uint16_t half = atomic_load_explicit(reserved_half(object), memory_order_relaxed);
    if ((half & RESERVED_TEST_MASK) != thread->reservation)
        return false;
    atomic_store_explicit(reserved_half(object), half + RESERVED_HOLD, memory_order_relaxed);
    return true;
}

static inline bool reservation_try_exit(const Thread *thread, Object *object) {
    uint16_t half = atomic_load_explicit(reserved_half(object), memory_order_relaxed) - RESERVED_HOLD;
    if ((half & RESERVED_TEST_MASK) != thread->reservation)
        return false;
    atomic_store_explicit(reserved_half(object), half, memory_order_relaxed);
    return true;
}

/* The word with which the thread takes a lock that was never used: reserved or thin. */
uint32_t reservation_first_word(const Thread *thread, const Object *object);

/* Afterwards the lock is not reserved, unless it was unused. Stops the world only for another thread's
 * reservation. */
void reservation_cancel(Thread *thread, Object *object);

/* Needs the lock of the list of threads. */
void reservation_start_thread(Thread *thread);

/* At each collection. */
void reservations_resume(void);
