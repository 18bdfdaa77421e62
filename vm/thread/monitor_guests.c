/* Virtual threads that unmount while they wait for a monitor. They count among the sleepers of its lock, and
 * follow their rule: one that is woken marks the lock again, whether it takes it or goes on waiting. A
 * release wakes one of each kind, since a virtual thread may find no carrier while the others sleep. */
#include "vm/classlib_hooks.h"
#include "vm/heap/root_visitor.h"
#include "vm/thread/continuation/continuation.h"
#include "vm/thread/monitor_record.h"

bool guest_can_unmount(const Thread *thread) {
    return thread->continuation && thread->continuation->kind == CONTINUATION_VIRTUAL_WITH_MONITORS &&
           continuation_pin_reason(thread) == NOT_PINNED &&
           classlib_hooks.virtual_thread_is_running(thread->current);
}

static void lock_queue(Monitor *monitor) {
    if (!futex_lock_try(&monitor->blocked_lock))
        futex_lock_acquire(&monitor->blocked_lock);
}

static void leave_queue(Monitor *monitor, Waiter *waiter) {
    if (waiter->is_blocked)
        TAILQ_REMOVE(&monitor->blocked, waiter, blocked_links);
    waiter->is_blocked = false;
}

void guest_await_lock(Thread *thread, Monitor *monitor) {
    Waiter *waiter = &thread->continuation->waiter;
    monitor->has_had_guests = true;
    for (bool has_lock = false; !has_lock;) {
        lock_queue(monitor);
        leave_queue(monitor, waiter);
        has_lock = futex_lock_take_or_mark(&monitor->lock);
        if (!has_lock) {
            waiter->virtual_thread = thread->current;
            waiter->is_blocked = true;
            TAILQ_INSERT_TAIL(&monitor->blocked, waiter, blocked_links);
        }
        futex_lock_release(&monitor->blocked_lock);
        if (!has_lock) {
            classlib_hooks.virtual_thread_blocks(thread->current);
            continuation_yield(thread);
        }
    }
}

void guest_wake_blocked(Monitor *monitor) {
    if (!monitor->has_had_guests)
        return;
    lock_queue(monitor);
    Waiter *first = TAILQ_FIRST(&monitor->blocked);
    Object *virtual_thread = first ? first->virtual_thread : NULL;
    if (first)
        leave_queue(monitor, first);
    futex_lock_release(&monitor->blocked_lock);
    if (virtual_thread)
        classlib_hooks.virtual_thread_unblock(virtual_thread);
}

void monitor_visit_guests(const Monitor *monitor, RootVisitor *visitor) {
    const Waiter *waiter;
    TAILQ_FOREACH(waiter, &monitor->waiting, links)
    visit_root(visitor, waiter->virtual_thread);
    TAILQ_FOREACH(waiter, &monitor->notified_guests, links)
    visit_root(visitor, waiter->virtual_thread);
    TAILQ_FOREACH(waiter, &monitor->blocked, blocked_links)
    visit_root(visitor, waiter->virtual_thread);
}
