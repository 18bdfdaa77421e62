/* Finding threads, and the locks that they wait for. The world is stopped. */
#pragma once

#include "vm/thread/thread.h"

/* The platform threads that are alive, oldest first, as an stb_ds array. */
Thread **threads_listed(void);

/* One of those, or NULL. It is enough to be in the Java state and hold the list of threads. */
Thread *thread_by_id(int64_t id);

typedef struct AwaitedLock {
    Object *object; /* A monitor or a park's blocker; NULL if there is none. */
    Thread *owner;  /* May be NULL. */
    bool is_monitor;
} AwaitedLock;

AwaitedLock thread_awaited_lock(const Thread *thread);

/* NULL unless the object is an ownable synchronizer that a live thread holds. */
Thread *synchronizer_owner(const Object *object);

ThreadStatus thread_status(const Thread *thread);
