/* A release clears HAS_SLEEPERS and wakes one thread, which sets it again, whether it then takes the lock or
 * goes back to sleep. RESERVED is set only by a thread that has slept and still waits, so a taker exists. */
#include "vm/thread/futex_lock.h"

static const int64_t PATIENCE_NANOSECONDS = 10 * NANOSECONDS_PER_MILLISECOND;

void futex_lock_acquire(FutexLock *lock) {
    int64_t start = monotonic_nanoseconds();
    bool has_slept = false;
    unsigned pauses = 1;
    for (;;) {
        uint32_t state = atomic_load(lock);
        uint32_t obstacles = has_slept ? FUTEX_LOCK_HELD : FUTEX_LOCK_HELD | FUTEX_LOCK_RESERVED;
        if (!(state & obstacles)) {
            uint32_t taken = has_slept ? FUTEX_LOCK_HELD | FUTEX_LOCK_HAS_SLEEPERS : FUTEX_LOCK_HELD;
            if (atomic_compare_exchange_strong(lock, &state, taken))
                return;
            continue;
        }
        if (has_slept && spin_briefly(&pauses))
            continue;

        uint32_t awaited = state | FUTEX_LOCK_HAS_SLEEPERS;
        if (has_slept && monotonic_nanoseconds() - start > PATIENCE_NANOSECONDS)
            awaited |= FUTEX_LOCK_RESERVED;
        if (!atomic_compare_exchange_strong(lock, &state, awaited))
            continue;
        futex_wait(lock, awaited, NO_DEADLINE);
        has_slept = true;
        pauses = 1;
    }
}

bool futex_lock_take_or_mark(FutexLock *lock) {
    for (uint32_t state = atomic_load(lock);;) {
        bool is_free = !(state & (FUTEX_LOCK_HELD | FUTEX_LOCK_RESERVED));
        uint32_t marked = state | FUTEX_LOCK_HAS_SLEEPERS | (is_free ? FUTEX_LOCK_HELD : 0);
        if (atomic_compare_exchange_weak(lock, &state, marked))
            return is_free;
    }
}
