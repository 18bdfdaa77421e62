/* Finding threads, and the locks that they wait for. The world is stopped. */
#pragma once

#include "vm/thread/thread.h"

typedef struct ThreadById {
    int64_t key;
    Thread *value;
} ThreadById;

/* A map of the platform threads that are alive, oldest first; released with hmfree(). */
ThreadById *threads_by_id(void);

typedef struct AwaitedLock {
    Object *object; /* A monitor or a park's blocker; NULL if there is none. */
    Thread *owner;  /* May be NULL. */
    bool is_monitor;
} AwaitedLock;

AwaitedLock thread_awaited_lock(const Thread *thread);

/* NULL unless the object is an ownable synchronizer that a live thread holds. */
Thread *synchronizer_owner(const Object *object);

ThreadStatus thread_status(const Thread *thread);
