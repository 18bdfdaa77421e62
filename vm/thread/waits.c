#include "vm/thread/waits.h"

#include "vm/support/clock.h"
#include "vm/thread/safepoint.h"

/* Changes only while the world is stopped. */
static bool is_timing;

void waits_note(Waits *waits, WaitKind kind) {
    WaitKind earlier = atomic_load_explicit(&waits->kind, memory_order_relaxed);
    if (kind == earlier)
        return;
    atomic_store_explicit(&waits->kind, kind, memory_order_relaxed);
    if (kind != WAIT_NONE)
        waits->counts[kind]++;
    if (UNLIKELY(is_timing)) {
        int64_t now = monotonic_nanoseconds(), since = atomic_exchange(&waits->since, now);
        if (earlier != WAIT_NONE && now > since)
            waits->nanoseconds[earlier] += now - since;
    }
}

WaitFigures waits_of(const Thread *thread, WaitKind kind) {
    const Waits *waits = &thread->waits;
    int64_t time =
        waits->nanoseconds[kind] + (waits->kind == kind ? monotonic_nanoseconds() - waits->since : 0);
    return (WaitFigures){waits->counts[kind], is_timing ? time / NANOSECONDS_PER_MILLISECOND : -1};
}

static void clear_times(Thread *thread, void *unused) {
    thread->waits.nanoseconds[WAIT_BLOCKED] = thread->waits.nanoseconds[WAIT_WAITING] = 0;
    thread->waits.since = monotonic_nanoseconds();
}

static void switch_timing(void *is_on) {
    is_timing = *(bool *)is_on;
    threads_for_each(clear_times, NULL);
}

void waits_set_timing(Thread *thread, bool is_on) {
    safepoint_run(thread, switch_timing, &is_on);
}

bool waits_are_timed(void) {
    return is_timing;
}
