/* Raw monitors, which any system thread may use at any time. A suspended thread does not take one: a
 * debugger's agent counts on that to hold a thread that has reported an event. Interrupts do not end a wait.
 */
#include "classlib-glue/jvmti/environment.h"
#include "vm/thread/futex.h"

typedef struct RawMonitor {
    pthread_mutex_t mutex;
    pthread_cond_t notified;
    _Atomic pthread_t owner;
    unsigned holds;
} RawMonitor;

static bool is_own(const RawMonitor *monitor) {
    return monitor->owner == pthread_self();
}

static void await_resume(Thread *attached) {
    ENTER_VM(thread_env(attached));
    thread_await_resume(thread);
}

/* The mutex is held. A collection's callbacks come here in the Java state, where they must not wait. */
static void become_owner(RawMonitor *monitor, unsigned holds) {
    for (Thread *thread = thread_current(); thread && thread->is_suspended && thread_is_safe(thread);) {
        pthread_mutex_unlock(&monitor->mutex);
        await_resume(thread);
        pthread_mutex_lock(&monitor->mutex);
    }
    monitor->owner = pthread_self();
    monitor->holds = holds;
}

static jvmtiError CreateRawMonitor(jvmtiEnv *env, const char *name, jrawMonitorID *id) {
    REQUIRE(name && id, NULL_POINTER);
    RawMonitor *monitor = checked_calloc(1, sizeof *monitor);
    *monitor = (RawMonitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    RETURN_THROUGH(id, (jrawMonitorID)monitor);
}

static jvmtiError DestroyRawMonitor(jvmtiEnv *env, jrawMonitorID id) {
    RawMonitor *monitor = (RawMonitor *)id;
    REQUIRE(monitor, INVALID_MONITOR);
    REQUIRE(!monitor->owner || is_own(monitor), NOT_MONITOR_OWNER);
    free(monitor);
    return JVMTI_ERROR_NONE;
}

static jvmtiError RawMonitorEnter(jvmtiEnv *env, jrawMonitorID id) {
    RawMonitor *monitor = (RawMonitor *)id;
    REQUIRE(monitor, INVALID_MONITOR);
    if (is_own(monitor)) {
        monitor->holds++;
    } else {
        pthread_mutex_lock(&monitor->mutex);
        become_owner(monitor, 1);
    }
    return JVMTI_ERROR_NONE;
}

static jvmtiError check_own(jrawMonitorID id) {
    REQUIRE(id, INVALID_MONITOR);
    return is_own((RawMonitor *)id) ? JVMTI_ERROR_NONE : JVMTI_ERROR_NOT_MONITOR_OWNER;
}

static jvmtiError RawMonitorExit(jvmtiEnv *env, jrawMonitorID id) {
    ATTEMPT(check_own(id));
    RawMonitor *monitor = (RawMonitor *)id;
    if (--monitor->holds == 0) {
        monitor->owner = 0;
        pthread_mutex_unlock(&monitor->mutex);
    }
    return JVMTI_ERROR_NONE;
}

static jvmtiError RawMonitorWait(jvmtiEnv *env, jrawMonitorID id, jlong milliseconds) {
    ATTEMPT(check_own(id));
    RawMonitor *monitor = (RawMonitor *)id;
    unsigned holds = monitor->holds;
    monitor->owner = 0;
    int64_t end =
        milliseconds > 0 ? deadline_after(milliseconds_to_nanoseconds(milliseconds)).nanoseconds : INT64_MAX;
    struct timespec deadline = {end / NANOSECONDS_PER_SECOND, end % NANOSECONDS_PER_SECOND};
    pthread_cond_clockwait(&monitor->notified, &monitor->mutex, CLOCK_MONOTONIC, &deadline);
    become_owner(monitor, holds);
    return JVMTI_ERROR_NONE;
}

static jvmtiError RawMonitorNotify(jvmtiEnv *env, jrawMonitorID id) {
    ATTEMPT(check_own(id));
    pthread_cond_signal(&((RawMonitor *)id)->notified);
    return JVMTI_ERROR_NONE;
}

static jvmtiError RawMonitorNotifyAll(jvmtiEnv *env, jrawMonitorID id) {
    ATTEMPT(check_own(id));
    pthread_cond_broadcast(&((RawMonitor *)id)->notified);
    return JVMTI_ERROR_NONE;
}

void jvmti_add_raw_monitor_functions(JvmtiTable *table) {
    table->CreateRawMonitor = CreateRawMonitor;
    table->DestroyRawMonitor = DestroyRawMonitor;
    table->RawMonitorEnter = RawMonitorEnter;
    table->RawMonitorExit = RawMonitorExit;
    table->RawMonitorWait = RawMonitorWait;
    table->RawMonitorNotify = RawMonitorNotify;
    table->RawMonitorNotifyAll = RawMonitorNotifyAll;
}
