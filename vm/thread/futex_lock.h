/* The mutual exclusion inside an inflated monitor. A running thread may overtake sleeping ones, which keeps
 * throughput high, until one of them has waited too long: the next release is then reserved for a sleeper. */
#pragma once

#include "vm/thread/futex.h"

#include <stdatomic.h>

typedef _Atomic uint32_t FutexLock;

enum {
    FUTEX_LOCK_HELD = 1 << 0,
    FUTEX_LOCK_HAS_SLEEPERS = 1 << 1,
    FUTEX_LOCK_RESERVED = 1 << 2, /* Only a thread that has slept may take it next. */
};

static inline bool futex_lock_try(FutexLock *lock) {
    uint32_t state = 0;
    return atomic_load_explicit(lock, memory_order_relaxed) == 0 &&
           atomic_compare_exchange_strong(lock, &state, FUTEX_LOCK_HELD);
}

/* Sleeps until it has the lock. */
void futex_lock_acquire(FutexLock *lock);

/* For a thread that sleeps elsewhere: takes the lock if it can, and either way marks it as having sleepers.
 */
bool futex_lock_take_or_mark(FutexLock *lock);

/* Returns whether it had sleepers. */
static inline bool futex_lock_release(FutexLock *lock) {
    uint32_t state = FUTEX_LOCK_HELD;
    if (LIKELY(atomic_compare_exchange_strong(lock, &state, 0)))
        return false;
    atomic_fetch_and(lock, FUTEX_LOCK_RESERVED);
    futex_wake_one(lock);
    return true;
}

/* One step of a short spin, which looks at the lock ever more rarely so as to leave its cache line with the
 * owner. `pauses` starts at 1. Returns false when it is time to sleep instead. */
static inline bool spin_briefly(unsigned *pauses) {
    enum { MAX_PAUSES = 128 };
    if (*pauses > MAX_PAUSES)
        return false;
    for (unsigned i = 0; i < *pauses; i++)
        __builtin_ia32_pause();
    *pauses *= 2;
    return true;
}
