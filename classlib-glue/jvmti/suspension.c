/* JVMTI's functions that suspend and resume threads. */
#include "classlib-glue/jvmti/capabilities.h"
#include "classlib-glue/jvmti/threads.h"
#include "classlib-glue/virtual/virtual_threads.h"
#include "vm/thread/requests.h"

#include <unistd.h>

/* One that is inside the VM, as in an allocation, runs on to its next poll. */
static jvmtiError see_if_moving(const Inspection *inspection) {
    const Thread *target = inspection->target;
    const Frame *top = target->top_frame;
    bool is_held = !top || top->kind == FRAME_NATIVE || top == target->held_at || target->awaited_monitor ||
                   target->awaited_class;
    *(bool *)inspection->context = target != inspection->caller && target->is_suspended && !is_held;
    return JVMTI_ERROR_NONE;
}

static jvmtiError suspend(const Inspection *inspection) {
    REQUIRE(!inspection->target->is_suspended, THREAD_SUSPENDED);
    thread_set_suspended(inspection->target, true);
    return see_if_moving(inspection);
}

/* The agent will take the thread's frames for fixed. The wait is limited, since the thread may be waiting in
 * the VM for another that is suspended. */
static jvmtiError await_standstill(jthread target) {
    enum { MOST_PAUSES = 1000, PAUSE_MICROSECONDS = 500 };
    bool is_moving = true;
    for (int pauses = 0; is_moving && pauses < MOST_PAUSES; pauses++) {
        usleep(PAUSE_MICROSECONDS);
        ATTEMPT(inspect_platform_thread(target, (Inspection){see_if_moving, &is_moving}));
    }
    return JVMTI_ERROR_NONE;
}

static jvmtiError resume(const Inspection *inspection) {
    REQUIRE(inspection->target->is_suspended, THREAD_NOT_SUSPENDED);
    thread_set_suspended(inspection->target, false);
    return JVMTI_ERROR_NONE;
}

static jvmtiError SuspendThread(jvmtiEnv *env, jthread target) {
    REQUIRE_CAPABILITY(env, suspend);
    bool is_moving;
    ATTEMPT(inspect_platform_thread(target, (Inspection){suspend, &is_moving}));
    return is_moving ? await_standstill(target) : JVMTI_ERROR_NONE;
}

static jvmtiError ResumeThread(jvmtiEnv *env, jthread target) {
    REQUIRE_CAPABILITY(env, suspend);
    return inspect_platform_thread(target, (Inspection){resume});
}

static bool is_caller(jthread reference) {
    ENTER_VM(thread_env(thread_current()));
    return jni_object(reference) == thread->object;
}

/* The caller's own turn comes last, since it may not return. It stays out of the VM, since it may wait. */
static jvmtiError for_each_thread(jvmtiEnv *env, jint count, const jthread *threads, jvmtiError *results,
                                  jvmtiError (*function)(jvmtiEnv *env, jthread target)) {
    REQUIRE_CAPABILITY(env, suspend);
    REQUIRE(count >= 0, ILLEGAL_ARGUMENT);
    REQUIRE(threads && results, NULL_POINTER);
    REQUIRE(jvmti_phase == JVMTI_PHASE_LIVE, WRONG_PHASE);
    REQUIRE(thread_current(), UNATTACHED_THREAD);
    for (int own = 0; own <= 1; own++)
        for (jint i = 0; i < count; i++)
            if (is_caller(threads[i]) == own)
                results[i] = threads[i] ? function(env, threads[i]) : JVMTI_ERROR_INVALID_THREAD;
    return JVMTI_ERROR_NONE;
}

static jvmtiError SuspendThreadList(jvmtiEnv *env, jint count, const jthread *threads, jvmtiError *results) {
    return for_each_thread(env, count, threads, results, SuspendThread);
}

static jvmtiError ResumeThreadList(jvmtiEnv *env, jint count, const jthread *threads, jvmtiError *results) {
    return for_each_thread(env, count, threads, results, ResumeThread);
}

typedef struct Selection {
    Thread *caller;
    jint except_count;
    const jthread *excepted;
    jthread *chosen; /* Growable. */
} Selection;

static void choose_if_virtual(Thread *target, void *context) {
    Selection *selection = context;
    if (!is_bound_virtual_thread(target->object))
        return;
    for (jint i = 0; i < selection->except_count; i++)
        if (jni_object(selection->excepted[i]) == target->object)
            return;
    arrput(selection->chosen, jni_local(selection->caller, target->object));
}

static void choose_virtual_threads(void *selection) {
    threads_for_each(choose_if_virtual, selection);
}

static jvmtiError select_threads(Selection *selection) {
    ENTER_JVMTI();
    for (jint i = 0; i < selection->except_count; i++)
        REQUIRE(is_bound_virtual_thread(jni_object(selection->excepted[i])), INVALID_THREAD);
    selection->caller = thread;
    safepoint_run(thread, choose_virtual_threads, selection);
    return JVMTI_ERROR_NONE;
}

/* A thread that is already as it should be, or has just ended, is no error. */
static jvmtiError for_all_virtual_threads(jvmtiEnv *env, Selection selection,
                                          jvmtiError (*function)(jvmtiEnv *env, jthread target)) {
    REQUIRE_CAPABILITY(env, suspend);
    REQUIRE(environment_supports_virtual_threads(environment_of(env)), MUST_POSSESS_CAPABILITY);
    REQUIRE(selection.except_count >= 0, ILLEGAL_ARGUMENT);
    REQUIRE(selection.excepted || selection.except_count == 0, NULL_POINTER);
    ATTEMPT(select_threads(&selection));
    jint count = (jint)arrlen(selection.chosen);
    jvmtiError *results = checked_calloc((size_t)count + 1, sizeof *results);
    jvmtiError error =
        count ? for_each_thread(env, count, selection.chosen, results, function) : JVMTI_ERROR_NONE;
    JNIEnv *jni = thread_env(selection.caller);
    for (jint i = 0; i < count; i++)
        (*jni)->DeleteLocalRef(jni, selection.chosen[i]);
    free(results);
    arrfree(selection.chosen);
    return error;
}

static jvmtiError SuspendAllVirtualThreads(jvmtiEnv *env, jint except_count, const jthread *excepted) {
    return for_all_virtual_threads(env, (Selection){NULL, except_count, excepted}, SuspendThread);
}

static jvmtiError ResumeAllVirtualThreads(jvmtiEnv *env, jint except_count, const jthread *excepted) {
    return for_all_virtual_threads(env, (Selection){NULL, except_count, excepted}, ResumeThread);
}

void jvmti_add_suspension_functions(JvmtiTable *table) {
    table->SuspendThread = SuspendThread;
    table->ResumeThread = ResumeThread;
    table->SuspendThreadList = SuspendThreadList;
    table->ResumeThreadList = ResumeThreadList;
    table->SUSPEND_ALL_VIRTUAL_THREADS = SuspendAllVirtualThreads;
    table->RESUME_ALL_VIRTUAL_THREADS = ResumeAllVirtualThreads;
}
