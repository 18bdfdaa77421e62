/* Each carrier sleeps on one of two futex words. `permit` is for park alone, since other waits must not use
 * it up. `alarm` counts wake-ups: a waiter reads it, checks its conditions, and sleeps if it has not changed.
 */
#include "vm/thread/park.h"

#include "vm/classlib_hooks.h"
#include "vm/object/exception.h"
#include "vm/thread/safepoint.h"

#include <sched.h>

enum { PERMIT_NONE, PERMIT_GIVEN, PERMIT_AWAITED };

static _Atomic bool *interrupted_field(const Thread *thread) {
    return &FIELD_AT(_Atomic bool, thread->object, classlib_layout.thread_interrupted);
}

bool thread_is_interrupted(const Thread *thread) {
    return thread->object && atomic_load(interrupted_field(thread));
}

bool thread_check_interrupt(Thread *thread, const char *message) {
    if (!thread_is_interrupted(thread))
        return true;
    atomic_store(interrupted_field(thread), false);
    if (message)
        throw_new(thread, EXC_INTERRUPTED, "%s", message);
    else
        throw_plain(thread, EXC_INTERRUPTED);
    return false;
}

static Deadline park_deadline(bool is_absolute, int64_t time) {
    if (is_absolute)
        return (Deadline){.nanoseconds = milliseconds_to_nanoseconds(time), .is_wall_clock = true};
    return time ? deadline_after(time) : NO_DEADLINE;
}

void thread_park(Thread *thread, bool is_absolute, int64_t time) {
    if (atomic_exchange(&thread->carrier->permit, PERMIT_NONE) == PERMIT_GIVEN)
        return;
    if (time < 0 || thread_is_interrupted(thread))
        return;

    Deadline deadline = park_deadline(is_absolute, time);
    thread_set_status(thread, time ? STATUS_PARKED_TIMED : STATUS_PARKED);
    thread_enter_safe(thread);
    uint32_t permit = PERMIT_NONE;
    if (atomic_compare_exchange_strong(&thread->carrier->permit, &permit, PERMIT_AWAITED)) {
        while (atomic_load(&thread->carrier->permit) == PERMIT_AWAITED) {
            if (!futex_wait(&thread->carrier->permit, PERMIT_AWAITED, deadline))
                break;
        }
    }
    atomic_exchange(&thread->carrier->permit, PERMIT_NONE);
    thread_leave_safe(thread);
    thread_set_status(thread, STATUS_RUNNABLE);
    thread_poll(thread);
}

static void give_permit(Thread *thread) {
    if (atomic_exchange(&thread->carrier->permit, PERMIT_GIVEN) == PERMIT_AWAITED)
        futex_wake_one(&thread->carrier->permit);
}

void thread_unpark(Object *thread_object) {
    Thread *target = thread_object ? thread_of(thread_object) : NULL;
    if (target)
        give_permit(target);
}

void thread_interrupt(Object *thread_object) {
    Thread *target = thread_of(thread_object);
    if (!target)
        return;
    give_permit(target);
    carrier_ring_alarm(target->carrier);
}

void carrier_ring_alarm(Carrier *carrier) {
    atomic_fetch_add(&carrier->alarm, 1);
    if (atomic_load(&carrier->awaits_alarm))
        futex_wake_one(&carrier->alarm);
}

void thread_await_flag(Thread *thread, const _Atomic bool *flag, Deadline deadline) {
    for (bool has_time = true; has_time;) {
        uint32_t alarm = atomic_load(&thread->carrier->alarm);
        if (atomic_load(flag) || thread_is_interrupted(thread) || thread->sent_exception)
            return;
        thread_enter_safe(thread);
        atomic_store(&thread->carrier->awaits_alarm, true);
        has_time = futex_wait(&thread->carrier->alarm, alarm, deadline);
        atomic_store_explicit(&thread->carrier->awaits_alarm, false, memory_order_relaxed);
        thread_leave_safe(thread);
    }
}

void thread_yield(Thread *thread) {
    thread_enter_safe(thread);
    sched_yield();
    thread_leave_safe(thread);
}

bool thread_sleep(Thread *thread, int64_t nanoseconds) {
    static const _Atomic bool never = false;
    if (nanoseconds < 0) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "timeout value is negative");
        return false;
    }
    if (nanoseconds == 0) {
        thread_yield(thread);
    } else {
        thread_set_status(thread, STATUS_SLEEPING);
        thread_await_flag(thread, &never, deadline_after(nanoseconds));
        thread_set_status(thread, STATUS_RUNNABLE);
    }
    return thread_poll(thread) && thread_check_interrupt(thread, "sleep interrupted");
}
