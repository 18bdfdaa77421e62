/* Thin locks, and the monitors that they inflate to under contention or for a wait; see lock_word.h.
 * Monitors are freed only while the world is stopped, so a thread in the Java state may use one that it has
 * read from a lock word. A thread that goes safe first counts itself in `user_count`. */
#include "vm/thread/monitor.h"

#include "vm/agent_hooks.h"
#include "vm/classlib_hooks.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"
#include "vm/support/low_memory.h"
#include "vm/thread/continuation/continuation.h"
#include "vm/thread/monitor_record.h"
#include "vm/thread/park.h"
#include "vm/thread/reservation.h"
#include "vm/thread/safepoint.h"

static Monitor *monitor_in(uint32_t word) {
    return low_pointer(word - LOCK_INFLATED);
}

static uint32_t owner_in(uint32_t word) {
    if (word & LOCK_INFLATED)
        return atomic_load_explicit(&monitor_in(word)->owner, memory_order_relaxed);
    return lock_word_unreserved(word) & ~LOCK_EXTRA_HOLDS_MASK;
}

static void set_owner(Monitor *monitor, uint32_t owner) {
    atomic_store_explicit(&monitor->owner, owner, memory_order_relaxed);
}

static Monitor *inflate(Thread *thread, Object *object) {
    if (lock_word_load(object) == LOCK_UNUSED)
        lock_word_replace(object, LOCK_UNUSED, LOCK_FREE);
    reservation_cancel(thread, object);
    uint32_t word = lock_word_load(object);
    if (word & LOCK_INFLATED)
        return monitor_in(word);

    Monitor *monitor = low_alloc(sizeof *monitor);
    if (!monitor)
        fatal("the metadata region has no room for another monitor");
    monitor->object = object;
    TAILQ_INIT(&monitor->waiting);
    TAILQ_INIT(&monitor->notified);
    TAILQ_INIT(&monitor->notified_guests);
    TAILQ_INIT(&monitor->blocked);
    for (; !(word & LOCK_INFLATED); word = lock_word_load(object)) {
        bool is_held = word != LOCK_FREE;
        atomic_init(&monitor->lock, is_held ? FUTEX_LOCK_HELD : 0);
        set_owner(monitor, owner_in(word));
        monitor->extra_holds = is_held ? (word & LOCK_EXTRA_HOLDS_MASK) / LOCK_EXTRA_HOLD : 0;
        if (lock_word_replace(object, word, low_address(monitor) + LOCK_INFLATED)) {
            monitor_list_add(monitor);
            return monitor;
        }
    }
    low_free(monitor, sizeof *monitor);
    return monitor_in(word);
}

static WaiterQueue *queue_of(Monitor *monitor, const Waiter *waiter) {
    if (!waiter->is_notified)
        return &monitor->waiting;
    return waiter->thread ? &monitor->notified : &monitor->notified_guests;
}

static const Waiter *take_first(WaiterQueue *notified) {
    Waiter *first = TAILQ_FIRST(notified);
    if (UNLIKELY(first)) {
        TAILQ_REMOVE(notified, first, links);
        atomic_store(&first->is_woken, true);
    }
    return first;
}

/* Returns the virtual thread that was notified first, if any. The caller must see that it is unblocked. */
static Object *release_to_successor(Monitor *monitor) {
    const Waiter *sleeper = take_first(&monitor->notified), *guest = take_first(&monitor->notified_guests);
    Carrier *carrier = sleeper ? sleeper->thread->carrier : NULL;
    Object *virtual_thread = guest ? guest->virtual_thread : NULL;
    set_owner(monitor, 0);
    if (futex_lock_release(&monitor->lock))
        guest_wake_blocked(monitor);
    if (carrier)
        carrier_ring_alarm(carrier);
    return virtual_thread;
}

static void release(Monitor *monitor) {
    Object *virtual_thread = release_to_successor(monitor);
    if (virtual_thread)
        classlib_hooks.virtual_thread_unblock(virtual_thread);
}

static void await_lock(Thread *thread, Monitor *monitor) {
    thread_enter_safe(thread);
    futex_lock_acquire(&monitor->lock);
    thread_leave_safe(thread);
}

/* A thread that was suspended while it waited gives the monitor back until it is resumed. Otherwise it would
 * block those that still run, such as a debugger's calls. The caller counts as a user. */
static void yield_while_suspended(Thread *thread, Monitor *monitor) {
    while (UNLIKELY(thread->is_suspended)) {
        release(monitor);
        thread_await_resume(thread);
        await_lock(thread, monitor);
        set_owner(monitor, thread->thin_lock_word);
    }
}

/* Threads that want the lock again as soon as they have lost it would pass it, and its data, from cache to
 * cache at almost every hold. So such a thread leaves the winner alone for a while. */
static bool acquire_by_spinning(Monitor *monitor) {
    enum { RECENT_TICKS = 2000, PAUSES_AFTER_LOSING = 64 };
    uint32_t since_won =
        (uint32_t)__builtin_ia32_rdtsc() - atomic_load_explicit(&monitor->won_at, memory_order_relaxed);
    for (unsigned pauses = since_won < RECENT_TICKS ? PAUSES_AFTER_LOSING : 1; spin_briefly(&pauses);) {
        uint32_t now = (uint32_t)__builtin_ia32_rdtsc();
        if (futex_lock_try(&monitor->lock)) {
            atomic_store_explicit(&monitor->won_at, now, memory_order_relaxed);
            return true;
        }
    }
    return false;
}

__attribute__((noinline)) static void acquire_contended(Thread *thread, Monitor *monitor) {
    if (acquire_by_spinning(monitor))
        return;
    atomic_fetch_add(&monitor->user_count, 1);
    thread->awaited_monitor = monitor->object;
    bool unmounts = guest_can_unmount(thread);
    if (!unmounts)
        thread_set_status(thread, STATUS_BLOCKED);
    TELL_AGENTS(thread, MONITOR_CONTENDED_ENTER, .object = monitor->object);
    if (unmounts) {
        guest_await_lock(thread, monitor);
    } else {
        await_lock(thread, monitor);
        yield_while_suspended(thread, monitor);
        thread_set_status(thread, STATUS_RUNNABLE);
    }
    thread->awaited_monitor = NULL;
    atomic_fetch_sub(&monitor->user_count, 1);
    set_owner(monitor, thread->thin_lock_word);
    TELL_AGENTS(thread, MONITOR_CONTENDED_ENTERED, .object = monitor->object);
}

static void acquire(Thread *thread, Monitor *monitor) {
    if (!futex_lock_try(&monitor->lock))
        acquire_contended(thread, monitor);
    set_owner(monitor, thread->thin_lock_word);
}

static void enter_inflated(Thread *thread, Monitor *monitor) {
    if (atomic_load_explicit(&monitor->owner, memory_order_relaxed) == thread->thin_lock_word)
        monitor->extra_holds++;
    else
        acquire(thread, monitor);
}

bool monitor_try_enter(Thread *thread, Object *object) {
    if (reservation_try_enter(thread, object))
        return true;
    uint32_t word = lock_word_load(object);
    if (word == LOCK_UNUSED)
        return lock_word_replace(object, word, reservation_first_word(thread, object));
    if (word == LOCK_FREE)
        return lock_word_replace(object, word, thread->thin_lock_word);
    if (lock_word_is_reserved(word))
        return false;
    if (owner_in(word) == thread->thin_lock_word) {
        if (thread->nested_holds > 0 && thread->nested_lock != ref_encode(object))
            return false;
        thread->nested_lock = ref_encode(object);
        thread->nested_holds++;
        return true;
    }
    if (!(word & LOCK_INFLATED) || !futex_lock_try(&monitor_in(word)->lock))
        return false;
    set_owner(monitor_in(word), thread->thin_lock_word);
    return true;
}

void monitor_enter_unpinned(Thread *thread, Object *object) {
    for (unsigned pauses = 1; !monitor_try_enter(thread, object);) {
        uint32_t word = lock_word_load(object);
        if (word == LOCK_UNUSED || word == LOCK_FREE)
            continue;
        if (lock_word_is_reserved(word)) {
            reservation_cancel(thread, object);
        } else if (word & LOCK_INFLATED) {
            enter_inflated(thread, monitor_in(word));
            return;
        } else if (owner_in(word) != thread->thin_lock_word) {
            if (!spin_briefly(&pauses))
                inflate(thread, object);
        } else if ((word & LOCK_EXTRA_HOLDS_MASK) == LOCK_EXTRA_HOLDS_MASK) {
            inflate(thread, object);
        } else if (lock_word_replace(object, word, word + LOCK_EXTRA_HOLD)) {
            return;
        }
    }
}

void monitor_enter(Thread *thread, Object *object) {
    thread->c_pins++;
    monitor_enter_unpinned(thread, object);
    thread->c_pins--;
}

bool monitor_is_held(const Thread *thread, const Object *object) {
    return owner_in(lock_word_load(object)) == thread->thin_lock_word;
}

static bool check_held(Thread *thread, const Object *object) {
    if (LIKELY(monitor_is_held(thread, object)))
        return true;
    throw_new(thread, EXC_ILLEGAL_MONITOR_STATE, "current thread is not owner");
    return false;
}

static bool exit_inflated(const Thread *thread, Monitor *monitor) {
    if (atomic_load_explicit(&monitor->owner, memory_order_relaxed) != thread->thin_lock_word)
        return false;
    if (monitor->extra_holds > 0)
        monitor->extra_holds--;
    else
        release(monitor);
    return true;
}

bool monitor_try_exit(Thread *thread, Object *object) {
    if (reservation_try_exit(thread, object))
        return true;
    if (thread->nested_lock == ref_encode(object)) {
        if (--thread->nested_holds == 0)
            thread->nested_lock = 0;
        return true;
    }
    uint32_t word = lock_word_load(object);
    if (word & LOCK_INFLATED)
        return exit_inflated(thread, monitor_in(word));
    if (LIKELY(word == thread->thin_lock_word) && lock_word_replace(object, word, LOCK_FREE))
        return true;
    if (!monitor_is_held(thread, object))
        return false;
    reservation_cancel(thread, object); /* The thread's own, while none is used. */
    word = lock_word_load(object);
    uint32_t released = word == thread->thin_lock_word ? LOCK_FREE : word - LOCK_EXTRA_HOLD;
    /* An exchange fails only because another thread has inflated the lock. */
    if (!(word & LOCK_INFLATED) && lock_word_replace(object, word, released))
        return true;
    return exit_inflated(thread, monitor_in(lock_word_load(object)));
}

bool monitor_exit(Thread *thread, Object *object) {
    return monitor_try_exit(thread, object) || check_held(thread, object);
}

static void wait_on_carrier(Thread *thread, Monitor *monitor, Waiter *waiter, int64_t milliseconds) {
    Deadline deadline =
        milliseconds ? deadline_after(milliseconds_to_nanoseconds(milliseconds)) : NO_DEADLINE;
    waiter->thread = thread;
    thread_set_status(thread, milliseconds ? STATUS_WAITING_TIMED : STATUS_WAITING);
    release(monitor);
    thread_await_flag(thread, &waiter->is_woken, deadline);
}

/* The library keeps the time, and resumes the thread when that is up or it is interrupted. */
static void wait_unmounted(Thread *thread, Monitor *monitor, Waiter *waiter, int64_t milliseconds) {
    waiter->virtual_thread = thread->current;
    monitor->has_had_guests = true;
    classlib_hooks.virtual_thread_waits(thread->current, milliseconds);
    thread->continuation->successor = release_to_successor(monitor);
    continuation_yield(thread);
}

/* Gives the monitor up and takes it back. Returns whether the thread was notified. */
static bool await_notification(Thread *thread, Monitor *monitor, int64_t milliseconds) {
    bool unmounts = guest_can_unmount(thread);
    Waiter on_stack, *waiter = unmounts ? &thread->continuation->waiter : &on_stack;
    *waiter = (Waiter){0};
    TAILQ_INSERT_TAIL(&monitor->waiting, waiter, links);
    atomic_fetch_add(&monitor->user_count, 1);
    thread->awaited_monitor = monitor->object;

    uint32_t extra_holds = monitor->extra_holds;
    monitor->extra_holds = 0;
    (unmounts ? wait_unmounted : wait_on_carrier)(thread, monitor, waiter, milliseconds);
    acquire(thread, monitor);

    if (!waiter->is_woken)
        TAILQ_REMOVE(queue_of(monitor, waiter), waiter, links);
    yield_while_suspended(thread, monitor);
    monitor->extra_holds = extra_holds;
    thread_set_status(thread, STATUS_RUNNABLE);
    thread->awaited_monitor = NULL;
    atomic_fetch_sub(&monitor->user_count, 1);
    return waiter->is_notified;
}

bool monitor_wait_unpinned(Thread *thread, Object *object, int64_t milliseconds) {
    if (milliseconds < 0) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "timeout value is negative");
        return false;
    }
    if (!check_held(thread, object) || !thread_check_interrupt(thread, NULL))
        return false;
    TELL_AGENTS(thread, MONITOR_WAIT, .object = object, .value = long_value(milliseconds));
    bool was_notified = await_notification(thread, inflate(thread, object), milliseconds);
    TELL_AGENTS(thread, MONITOR_WAITED, .object = object,
                .value = long_value(!was_notified && !thread_is_interrupted(thread)));
    /* A notification wins over an interrupt, or it would be lost (JLS 17.2.4). */
    return thread_poll(thread) && (was_notified || thread_check_interrupt(thread, NULL));
}

bool monitor_wait(Thread *thread, Object *object, int64_t milliseconds) {
    thread->c_pins++;
    bool has_waited = monitor_wait_unpinned(thread, object, milliseconds);
    thread->c_pins--;
    return has_waited;
}

/* It has left the wait set (JLS 17.2.3), though it stays in the queue until it has the monitor again. */
static bool is_interrupted(const Waiter *waiter) {
    return waiter->thread
               ? thread_is_interrupted(waiter->thread)
               : FIELD_AT(_Atomic bool, waiter->virtual_thread, classlib_layout.thread_interrupted);
}

bool monitor_notify(Thread *thread, Object *object, bool all) {
    if (!check_held(thread, object))
        return false;
    uint32_t word = lock_word_load(object);
    if (!(word & LOCK_INFLATED))
        return true;

    Monitor *monitor = monitor_in(word);
    for (Waiter *waiter = TAILQ_FIRST(&monitor->waiting), *next; waiter; waiter = next) {
        next = TAILQ_NEXT(waiter, links);
        if (is_interrupted(waiter))
            continue;
        TAILQ_REMOVE(&monitor->waiting, waiter, links);
        waiter->is_notified = true;
        TAILQ_INSERT_TAIL(queue_of(monitor, waiter), waiter, links);
        if (waiter->thread)
            thread_set_status(waiter->thread, STATUS_BLOCKED);
        else
            classlib_hooks.virtual_thread_is_notified(waiter->virtual_thread);
        if (!all)
            break;
    }
    return true;
}

/* Inflating puts the lock where monitors_release_native can find it. */
void monitor_enter_natively(Thread *thread, Object *object) {
    thread->has_locked_natively = true;
    thread->c_pins++;
    enter_inflated(thread, inflate(thread, object));
    thread->c_pins--;
}

bool monitors_are_held_natively(const Thread *thread) {
    return thread->has_locked_natively && monitor_list_find_owned(thread);
}

void monitors_release_native(Thread *thread) {
    for (Monitor *monitor; thread->has_locked_natively && (monitor = monitor_list_find_owned(thread));) {
        monitor->extra_holds = 0;
        release(monitor);
    }
}

Thread *monitor_owner(const Object *object) {
    return thread_with_lock_word(owner_in(lock_word_load(object)));
}
