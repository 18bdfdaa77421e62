#include "classlib-glue/management/thread_lookup.h"

#include "classlib-glue/library.h"
#include "classlib-glue/thread/java_thread.h"
#include "classlib-glue/virtual/virtual_threads.h"
#include "vm/classlib_hooks.h"
#include "vm/support/containers.h"
#include "vm/thread/monitor.h"

static void add_thread(Thread *thread, void *context) {
    ThreadById **map = context;
    if (java_thread_is_made(thread) && !is_bound_virtual_thread(thread->object))
        hmput(*map, FIELD_AT(int64_t, thread->object, library_fields.thread_id), thread);
}

ThreadById *threads_by_id(void) {
    ThreadById *map = NULL;
    threads_for_each(add_thread, &map);
    return map;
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
