/* Each thread waits for at most one other, so following those links finds every cycle. */
#include "classlib-glue/management/deadlocks.h"

#include "classlib-glue/management/handle_lists.h"
#include "classlib-glue/management/jmm.h"
#include "classlib-glue/management/thread_lookup.h"
#include "classlib-glue/virtual/virtual_threads.h"
#include "vm/jni/entry.h"
#include "vm/link/known_classes.h"
#include "vm/support/containers.h"
#include "vm/thread/safepoint.h"

typedef struct Visit {
    const Thread *key;
    ptrdiff_t value; /* The number of the walk that first came here. */
} Visit;

/* A thread in Object.wait is after a notification, which anyone may send, and not after the lock. A
 * cycle through a virtual thread is not reported. */
static const Thread *blocker_of(const Thread *thread, bool only_monitors) {
    AwaitedLock lock = thread_awaited_lock(thread);
    bool counts = lock.is_monitor ? thread_status(thread) == STATUS_BLOCKED : !only_monitors;
    return counts && lock.owner && lock.owner->object && !is_bound_virtual_thread(lock.owner->object)
               ? lock.owner
               : NULL;
}

static void visit_cycle(const Thread *first, DeadlockVisitor *visit, void *context) {
    const Thread **members = NULL, *member = first;
    do {
        arrput(members, member);
        member = thread_awaited_lock(member).owner;
    } while (member != first);
    visit(members, arrlenu(members), context);
    arrfree(members);
}

size_t deadlocks_for_each(bool only_monitors, DeadlockVisitor *visit, void *context) {
    Thread **threads = threads_listed();
    Visit *visits = NULL;
    size_t count = 0;
    for (ptrdiff_t walk = 0; walk < arrlen(threads); walk++) {
        const Thread *at = threads[walk];
        for (; at && hmgeti(visits, at) < 0; at = blocker_of(at, only_monitors))
            hmput(visits, at, walk);
        if (at && hmget(visits, at) == walk) {
            visit_cycle(at, visit, context);
            count++;
        }
    }
    hmfree(visits);
    arrfree(threads);
    return count;
}

typedef struct Search {
    bool only_monitors;
    Handle **deadlocked; /* Growable. */
} Search;

static void keep_members(const Thread *const *members, size_t count, void *context) {
    Search *search = context;
    for (size_t i = 0; i < count; i++)
        arrput(search->deadlocked, handle_new(members[i]->object));
}

static void find_cycles(void *context) {
    Search *search = context;
    deadlocks_for_each(search->only_monitors, keep_members, search);
}

/* Null if there is no deadlock. */
jobjectArray jmm_find_deadlocks(JNIEnv *env, jboolean only_monitors) {
    ENTER_VM(env);
    Search search = {only_monitors};
    safepoint_run(thread, find_cycles, &search);
    if (!search.deadlocked)
        return NULL;
    Array *threads = array_of_handles(thread, known_classes[KNOWN_THREAD], search.deadlocked);
    handles_free(search.deadlocked);
    return jni_local(thread, threads);
}

jobjectArray jmm_find_monitor_deadlocks(JNIEnv *env) {
    return jmm_find_deadlocks(env, true);
}
