#include "classlib-glue/management/thread_lookup.h"

#include "classlib-glue/library.h"
#include "classlib-glue/virtual/virtual_threads.h"
#include "vm/classlib_hooks.h"
#include "vm/support/containers.h"
#include "vm/thread/monitor.h"

enum { NO_ID = 0 };

/* Unless the world is stopped, a thread may lose it at any time. */
static const Object *object_of(const Thread *thread) {
    return __atomic_load_n(&thread->object, __ATOMIC_RELAXED);
}

/* A thread that attaches itself has its object before that has an id. */
static int64_t id_of(const Object *object) {
    return object && !is_bound_virtual_thread(object) ? FIELD_AT(int64_t, object, library_fields.thread_id)
                                                      : NO_ID;
}

static void add_to_list(Thread *thread, void *list) {
    if (id_of(thread->object) != NO_ID)
        arrput(*(Thread ***)list, thread);
}

Thread **threads_listed(void) {
    Thread **list = NULL;
    threads_for_each(add_to_list, (void *)&list);
    return list;
}

/* Records are reused but never freed, so an entry is checked when it is used. */
static struct {
    int64_t key;
    Thread *value;
} *by_id;

/* Until another thread starts, an id that the map lacks is no live thread's. */
static uint64_t complete_for_started_count;

static void add_to_map(Thread *thread, void *unused) {
    const Object *object = object_of(thread);
    int64_t id = id_of(object);
    if (id != NO_ID)
        hmput(by_id, id, thread);
    else if (object && !is_bound_virtual_thread(object))
        complete_for_started_count = 0;
}

Thread *thread_by_id(int64_t id) {
    uint64_t started_count = thread_counts().started;
    if (hmgeti(by_id, id) < 0 && started_count != complete_for_started_count) {
        complete_for_started_count = started_count;
        hmfree(by_id);
        threads_for_each(add_to_map, NULL);
    }
    Thread *thread = hmget(by_id, id);
    return thread && id_of(object_of(thread)) == id ? thread : NULL;
}

ThreadStatus thread_status(const Thread *thread) {
    const Object *fields = thread_fields(thread->object);
    return fields ? FIELD_AT(int32_t, fields, classlib_layout.thread_status) : STATUS_NEW;
}

Thread *synchronizer_owner(const Object *object) {
    const Class *class = library_class_if_loaded(LIB_OWNABLE_SYNCHRONIZER);
    if (!class || !object_is_instance(object, class))
        return NULL;
    const Object *owner = field_load(object, library_fields.synchronizer_owner);
    return owner ? thread_of(owner) : NULL;
}

AwaitedLock thread_awaited_lock(const Thread *thread) {
    ThreadStatus status = thread_status(thread);
    if (status == STATUS_PARKED || status == STATUS_PARKED_TIMED) {
        Object *blocker = field_load(thread->object, library_fields.thread_park_blocker);
        return (AwaitedLock){blocker, synchronizer_owner(blocker), false};
    }
    Object *monitor = status == STATUS_RUNNABLE ? NULL : thread->carrier->mounted->awaited_monitor;
    Thread *owner = monitor ? monitor_owner(monitor) : NULL;
    return owner == thread ? (AwaitedLock){0} : (AwaitedLock){monitor, owner, true};
}
