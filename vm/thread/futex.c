/* Linux's futex call, with absolute deadlines. */
#include "vm/thread/futex.h"

#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int64_t milliseconds_to_nanoseconds(int64_t milliseconds) {
    if (milliseconds > INT64_MAX / NANOSECONDS_PER_MILLISECOND)
        return INT64_MAX;
    return milliseconds * NANOSECONDS_PER_MILLISECOND;
}

Deadline deadline_after(int64_t nanoseconds) {
    int64_t end;
    if (__builtin_add_overflow(monotonic_nanoseconds(), nanoseconds, &end))
        return NO_DEADLINE;
    return (Deadline){.nanoseconds = end};
}

bool futex_wait(_Atomic uint32_t *word, uint32_t expected, Deadline deadline) {
    struct timespec end = {deadline.nanoseconds / NANOSECONDS_PER_SECOND,
                           deadline.nanoseconds % NANOSECONDS_PER_SECOND};
    const struct timespec *timeout = deadline.nanoseconds == INT64_MAX ? NULL : &end;
    int operation = FUTEX_WAIT_BITSET_PRIVATE | (deadline.is_wall_clock ? FUTEX_CLOCK_REALTIME : 0);
    long result = syscall(SYS_futex, word, operation, expected, timeout, NULL, FUTEX_BITSET_MATCH_ANY);
    return result == 0 || errno != ETIMEDOUT;
}

void futex_wake_one(_Atomic uint32_t *word) {
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1);
}

void futex_wake_all(_Atomic uint32_t *word) {
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT_MAX);
}
