/* A thread's place in the queues of a monitor. It moves from `waiting` to `notified`, and is woken only when
 * the monitor is released, one waiter to a release, since it could not run any sooner. */
#pragma once

#include "vm/thread/thread.h"

#include <sys/queue.h>

typedef struct Waiter {
    TAILQ_ENTRY(Waiter) links, blocked_links;
    Thread *thread;         /* If it keeps its carrier meanwhile. */
    Object *virtual_thread; /* Otherwise. */
    bool is_notified, is_blocked;
    _Atomic bool is_woken;
} Waiter;

typedef TAILQ_HEAD(WaiterQueue, Waiter) WaiterQueue;
