/* JVMTI's functions for threads. */
#include "classlib-glue/jvmti/threads.h"

#include "classlib-glue/jvmti/callbacks.h"
#include "classlib-glue/library.h"
#include "classlib-glue/thread/java_thread.h"
#include "vm/link/known_classes.h"
#include "vm/object/string.h"
#include "vm/thread/park.h"
#include "vm/thread/requests.h"

#include <unistd.h>

Object *thread_object_in(const Thread *thread, jthread reference) {
    Object *object = reference ? jni_object(reference) : thread->object;
    return object_is_instance(object, known_classes[KNOWN_THREAD]) ? object : NULL;
}

typedef struct Visit {
    Inspection inspection;
    const Object *object;
    bool wants_frame;
    jvmtiError error;
} Visit;

static jvmtiError run_inspection(Visit *visit) {
    Inspection *inspection = &visit->inspection;
    inspection->target = thread_of(visit->object);
    REQUIRE(inspection->target, THREAD_NOT_ALIVE);
    inspection->frame = frame_walk(inspection->target);
    for (jint depth = 0; visit->wants_frame && depth <= inspection->depth; depth++)
        REQUIRE(frame_walk_next(&inspection->frame), NO_MORE_FRAMES);
    return inspection->run(inspection);
}

static void visit_thread(void *context) {
    Visit *visit = context;
    visit->error = run_inspection(visit);
}

static jvmtiError inspect(jthread reference, Inspection inspection, bool wants_frame) {
    ENTER_JVMTI();
    inspection.caller = thread;
    Visit visit = {inspection, thread_object_in(thread, reference), wants_frame};
    REQUIRE(visit.object, INVALID_THREAD);
    if (visit.object == thread->object)
        visit_thread(&visit);
    else
        safepoint_run(thread, visit_thread, &visit);
    thread_await_resume(thread);
    return visit.error;
}

jvmtiError inspect_thread(jthread reference, Inspection inspection) {
    return inspect(reference, inspection, false);
}

jvmtiError inspect_frame(jthread reference, Inspection inspection) {
    REQUIRE(inspection.depth >= 0, ILLEGAL_ARGUMENT);
    return inspect(reference, inspection, true);
}

jint frame_count(const Thread *target) {
    jint count = 0;
    for (FrameWalk walk = frame_walk(target); frame_walk_next(&walk);)
        count++;
    return count;
}

jint thread_state(const Object *object) {
    jint state = FIELD_AT(int32_t, thread_fields(object), classlib_layout.thread_status);
    const Thread *target = thread_of(object);
    if (!target)
        return state;
    return state | (target->is_suspended ? JVMTI_THREAD_STATE_SUSPENDED : 0) |
           (FIELD_AT(bool, object, classlib_layout.thread_interrupted) ? JVMTI_THREAD_STATE_INTERRUPTED : 0);
}

static jvmtiError GetThreadState(jvmtiEnv *env, jthread reference, jint *state) {
    ENTER_JVMTI();
    const Object *object = thread_object_in(thread, reference);
    REQUIRE(object, INVALID_THREAD);
    RETURN_THROUGH(state, thread_state(object));
}

static jvmtiError GetCurrentThread(jvmtiEnv *env, jthread *current) {
    ENTER_JVMTI();
    RETURN_THROUGH(current, jni_local(thread, thread->object));
}

static jvmtiError GetAllThreads(jvmtiEnv *env, jint *count, jthread **threads) {
    REQUIRE(count && threads, NULL_POINTER);
    ENTER_JVMTI();
    const Array *alive = java_threads_alive(thread);
    ATTEMPT(jvmti_outcome(thread, JVMTI_ERROR_INTERNAL));
    jthread *list = NULL;
    for (int32_t i = 0; i < alive->length; i++)
        arrput(list, jni_local(thread, element_load(alive, i)));
    RETURN_LIST(list, count, threads);
}

static jvmtiError GetThreadInfo(jvmtiEnv *env, jthread reference, jvmtiThreadInfo *info) {
    ENTER_JVMTI();
    const Object *object = thread_object_in(thread, reference);
    REQUIRE(object, INVALID_THREAD);
    const Object *name = field_load(object, classlib_layout.thread_name);
    RETURN_THROUGH(
        info,
        ((jvmtiThreadInfo){
            .name = name ? string_to_utf8(name) : text_for_agent(""),
            .priority = FIELD_AT(int32_t, thread_fields(object), library_fields.thread_priority),
            .is_daemon = FIELD_AT(bool, thread_fields(object), library_fields.thread_daemon),
            .thread_group = jni_local(thread, field_load(thread_fields(object), library_fields.thread_group)),
            .context_class_loader =
                jni_local(thread, field_load(object, library_fields.thread_context_loader)),
        }));
}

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
        ATTEMPT(inspect_thread(target, (Inspection){see_if_moving, &is_moving}));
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
    ATTEMPT(inspect_thread(target, (Inspection){suspend, &is_moving}));
    return is_moving ? await_standstill(target) : JVMTI_ERROR_NONE;
}

static jvmtiError ResumeThread(jvmtiEnv *env, jthread target) {
    REQUIRE_CAPABILITY(env, suspend);
    return inspect_thread(target, (Inspection){resume});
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

static jvmtiError check_signalling(jvmtiEnv *env, const Object *target) {
    REQUIRE_CAPABILITY(env, signal_thread);
    REQUIRE(target, INVALID_THREAD);
    return thread_of(target) ? JVMTI_ERROR_NONE : JVMTI_ERROR_THREAD_NOT_ALIVE;
}

static jvmtiError StopThread(jvmtiEnv *env, jthread reference, jobject exception) {
    ENTER_JVMTI();
    Object *target = thread_object_in(thread, reference);
    ATTEMPT(check_signalling(env, target));
    REQUIRE(object_is_instance(jni_object(exception), known_classes[KNOWN_THROWABLE]), INVALID_OBJECT);
    thread_send_exception(thread, target, jni_object(exception));
    return JVMTI_ERROR_NONE;
}

static jvmtiError InterruptThread(jvmtiEnv *env, jthread reference) {
    ENTER_JVMTI();
    Object *target = thread_object_in(thread, reference);
    ATTEMPT(check_signalling(env, target));
    FIELD_AT(_Atomic bool, target, classlib_layout.thread_interrupted) = true;
    thread_interrupt(target);
    return JVMTI_ERROR_NONE;
}

typedef struct AgentTask {
    jvmtiEnv *env;
    jvmtiStartFunction function;
    const void *argument;
} AgentTask;

static pthread_mutex_t tasks_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    const Object *key; /* A thread that is starting, and so stays in place. */
    AgentTask value;
} *tasks;

static AgentTask take_task(const Object *object) {
    pthread_mutex_lock(&tasks_lock);
    AgentTask task = hmget(tasks, object);
    (void)hmdel(tasks, object);
    pthread_mutex_unlock(&tasks_lock);
    return task;
}

static void run_task(Thread *thread) {
    AgentTask task = take_task(thread->object);
    Callout callout = callout_begin(thread);
    thread_enter_safe(thread);
    task.function(task.env, thread_env(thread), (void *)task.argument);
    thread_leave_safe(thread);
    callout_end(thread, callout);
    java_thread_end(thread);
}

static jvmtiError RunAgentThread(jvmtiEnv *env, jthread reference, jvmtiStartFunction function,
                                 const void *argument, jint priority) {
    REQUIRE(function, NULL_POINTER);
    REQUIRE(priority >= JVMTI_THREAD_MIN_PRIORITY && priority <= JVMTI_THREAD_MAX_PRIORITY, INVALID_PRIORITY);
    ENTER_JVMTI();
    Object *object = thread_object_in(thread, reference);
    REQUIRE(object && thread_state(object) == STATUS_NEW, INVALID_THREAD);
    FIELD_AT(int32_t, thread_fields(object), library_fields.thread_priority) = priority;
    FIELD_AT(bool, thread_fields(object), library_fields.thread_daemon) = true;
    pthread_mutex_lock(&tasks_lock);
    hmput(tasks, object, ((AgentTask){env, function, argument}));
    pthread_mutex_unlock(&tasks_lock);
    if (!java_thread_launch(thread, object, run_task))
        take_task(object);
    return jvmti_outcome(thread, JVMTI_ERROR_INTERNAL);
}

static jvmtiError read_cpu_time(const Inspection *inspection) {
    jlong *nanoseconds = inspection->context;
    RETURN_THROUGH(nanoseconds, thread_cpu_time(inspection->target, false));
}

static jvmtiError GetThreadCpuTime(jvmtiEnv *env, jthread target, jlong *nanoseconds) {
    REQUIRE_CAPABILITY(env, get_thread_cpu_time);
    return inspect_thread(target, (Inspection){read_cpu_time, nanoseconds});
}

static jvmtiError GetCurrentThreadCpuTime(jvmtiEnv *env, jlong *nanoseconds) {
    REQUIRE_CAPABILITY(env, get_current_thread_cpu_time);
    return inspect_thread(NULL, (Inspection){read_cpu_time, nanoseconds});
}

static jvmtiError GetThreadCpuTimerInfo(jvmtiEnv *env, jvmtiTimerInfo *info) {
    RETURN_THROUGH(info, ((jvmtiTimerInfo){.max_value = -1, .kind = JVMTI_TIMER_TOTAL_CPU}));
}

void jvmti_add_thread_functions(JvmtiTable *table) {
    table->GetThreadState = GetThreadState;
    table->GetCurrentThread = GetCurrentThread;
    table->GetAllThreads = GetAllThreads;
    table->GetThreadInfo = GetThreadInfo;
    table->SuspendThread = SuspendThread;
    table->ResumeThread = ResumeThread;
    table->SuspendThreadList = SuspendThreadList;
    table->ResumeThreadList = ResumeThreadList;
    table->StopThread = StopThread;
    table->InterruptThread = InterruptThread;
    table->RunAgentThread = RunAgentThread;
    table->GetThreadCpuTime = GetThreadCpuTime;
    table->GetCurrentThreadCpuTime = GetCurrentThreadCpuTime;
    table->GetThreadCpuTimerInfo = table->GetCurrentThreadCpuTimerInfo = GetThreadCpuTimerInfo;
}
