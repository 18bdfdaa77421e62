/* A thread's place in the queues of a monitor. It moves from `waiting` to `notified`, and is woken only when
 * the monitor is released, since it could not run any sooner. A release wakes one waiter of each kind: a
 * virtual thread may find no carrier until the others have run. */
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
