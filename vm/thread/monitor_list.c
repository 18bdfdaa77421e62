/* The list of inflated monitors, from which collections free the idle ones. */
#include "vm/heap/root_visitor.h"
#include "vm/support/low_memory.h"
#include "vm/thread/monitor.h"
#include "vm/thread/monitor_record.h"
#include "vm/thread/reservation.h"

static Monitor *_Atomic monitors;

/* Virtual threads may use millions, so minor collections skip those that one has already found in use. It has
 * made their objects old and pinned. */
static Monitor *old_monitors;

void monitor_list_add(Monitor *monitor) {
    monitor->next = atomic_load(&monitors);
    while (!atomic_compare_exchange_weak(&monitors, &monitor->next, monitor)) {
    }
}

static Monitor *owned_in(Monitor *list, const Thread *thread) {
    while (list && atomic_load(&list->owner) != thread->thin_lock_word)
        list = list->next;
    return list;
}

Monitor *monitor_list_find_owned(const Thread *thread) {
    Monitor *young = owned_in(monitors, thread);
    return young ? young : owned_in(old_monitors, thread);
}

/* A virtual thread that waits for a monitor stays alive, as a platform thread would. */
static void keep(Monitor *monitor, RootVisitor *visitor, bool is_object_old) {
    visit_root(visitor, monitor->object);
    monitor_visit_guests(monitor, visitor);
    if (monitor->has_had_guests && is_object_old) {
        monitor->next = old_monitors;
        old_monitors = monitor;
    } else {
        monitor_list_add(monitor);
    }
}

static void deflate_list(Monitor *list, RootVisitor *visitor, bool are_objects_old) {
    for (Monitor *monitor = list, *next; monitor; monitor = next) {
        next = monitor->next;
        if (atomic_load(&monitor->user_count) == 0 && atomic_load(&monitor->lock) == 0) {
            lock_word_replace(monitor->object, low_address(monitor) + LOCK_INFLATED, LOCK_FREE);
            low_free(monitor, sizeof *monitor);
        } else {
            keep(monitor, visitor, are_objects_old);
        }
    }
}

/* A heap dump also asks for the roots of a full collection, and that makes nothing old. */
void monitors_deflate(RootVisitor *visitor, bool is_minor) {
    Monitor *young = atomic_exchange(&monitors, NULL), *old = is_minor ? NULL : old_monitors;
    if (old)
        old_monitors = NULL;
    deflate_list(young, visitor, is_minor);
    deflate_list(old, visitor, true);
    reservations_resume();
}
