/* An inflated monitor, for the files of vm/thread/ that are named after it. */
#pragma once

#include "vm/thread/futex_lock.h"
#include "vm/thread/waiter.h"

typedef struct Monitor {
    FutexLock lock;
    _Atomic uint32_t owner;  /* A thin_lock_word, or 0. */
    _Atomic uint32_t won_at; /* When a spinning thread last took it, by the time stamp counter. */
    _Atomic uint32_t user_count;
    uint32_t extra_holds; /* This and the next three queues belong to the owner. */
    WaiterQueue waiting, notified, notified_guests;
    Object *object;
    struct Monitor *next;

    FutexLock blocked_lock; /* Never held across a safepoint. */
    _Atomic bool has_had_guests;
    WaiterQueue blocked; /* Virtual threads that have unmounted to wait for `lock`. */
} Monitor;

void monitor_list_add(Monitor *monitor);

/* Any one that the thread owns, or NULL. */
Monitor *monitor_list_find_owned(const Thread *thread);

/* Whether the thread is a virtual one that can give up its carrier here, to wait for a monitor. */
bool guest_can_unmount(const Thread *thread);

/* For such a thread, which counts as a user: returns with the lock. */
void guest_await_lock(Thread *thread, Monitor *monitor);

/* After a release that found sleepers. */
void guest_wake_blocked(Monitor *monitor);

void monitor_visit_guests(const Monitor *monitor, RootVisitor *visitor);
