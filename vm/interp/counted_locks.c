/* thread->counted_locks is an stb_ds array in the order of locking, so the newest frame's locks are last.
 * It exists only while it has entries. */
#include "vm/interp/counted_locks.h"

#include "vm/heap/handles.h"
#include "vm/object/exception.h"
#include "vm/support/containers.h"
#include "vm/thread/monitor.h"

typedef struct CountedLock {
    const Frame *frame;
    Handle *handle;
} CountedLock;

void counted_lock_enter(Thread *thread, const Frame *frame, Object *object) {
    monitor_enter_unpinned(thread, object);
    CountedLock lock = {frame, handle_new(object)};
    arrput(thread->counted_locks, lock);
}

static bool release(Thread *thread, ptrdiff_t index) {
    Handle *handle = thread->counted_locks[index].handle;
    Object *object = handle->object;
    handle_free(handle);
    arrdel(thread->counted_locks, index);
    if (arrlen(thread->counted_locks) == 0)
        arrfree(thread->counted_locks);
    return monitor_exit(thread, object);
}

bool counted_lock_exit(Thread *thread, const Frame *frame, Object *object) {
    const CountedLock *locks = thread->counted_locks;
    for (ptrdiff_t i = arrlen(locks) - 1; i >= 0 && locks[i].frame == frame; i--)
        if (locks[i].handle->object == object)
            return release(thread, i);
    throw_plain(thread, EXC_ILLEGAL_MONITOR_STATE);
    return false;
}

static bool holds_any(const Thread *thread, const Frame *frame) {
    return thread->counted_locks && arrlast(thread->counted_locks).frame == frame;
}

void counted_locks_end_frame(Thread *thread, const Frame *frame) {
    if (!holds_any(thread, frame))
        return;
    while (holds_any(thread, frame))
        release(thread, arrlen(thread->counted_locks) - 1);
    throw_plain(thread, EXC_ILLEGAL_MONITOR_STATE);
}

Object **counted_locks_of(const Thread *thread, const Frame *frame) {
    Object **objects = NULL;
    for (ptrdiff_t i = arrlen(thread->counted_locks) - 1; i >= 0; i--)
        if (thread->counted_locks[i].frame == frame)
            arrput(objects, thread->counted_locks[i].handle->object);
    return objects;
}
