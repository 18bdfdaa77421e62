/* JVMTI's functions for threads. */
#include "classlib-glue/jvmti/threads.h"

#include "classlib-glue/jvmti/callbacks.h"
#include "classlib-glue/library.h"
#include "classlib-glue/thread/java_thread.h"
#include "classlib-glue/virtual/virtual_threads.h"
#include "vm/interp/call.h"
#include "vm/link/known_classes.h"
#include "vm/object/string.h"
#include "vm/thread/continuation/parked_stacks.h"
#include "vm/thread/park.h"
#include "vm/thread/requests.h"

Object *thread_object_in(const Thread *thread, jthread reference) {
    Object *object = reference ? jni_object(reference) : thread->current;
    return object_is_instance(object, known_classes[KNOWN_THREAD]) ? object : NULL;
}

bool thread_visit_stack(const Object *object, void (*visit)(Thread *stack, void *context), void *context) {
    Thread *stack = running_stack_of(object);
    if (stack) {
        visit(stack, context);
        return true;
    }
    if (!is_virtual_thread(object) || !virtual_thread_is_alive(object))
        return false;
    Continuation *parked = continuation_of(field_load(object, library_fields.virtual_continuation));
    if (parked)
        parked_stack_visit(parked, visit, context);
    else
        visit(&(Thread){0}, context);
    return true;
}

typedef enum Subject { SUBJECT_STACK, SUBJECT_FRAME, SUBJECT_PLATFORM_THREAD } Subject;

typedef struct Visit {
    Inspection inspection;
    const Object *object;
    Subject subject;
    jvmtiError error;
} Visit;

static jvmtiError run_inspection(Inspection *inspection, Subject subject, Thread *stack) {
    inspection->target = subject == SUBJECT_PLATFORM_THREAD ? thread_platform(stack) : stack;
    inspection->frame = frame_walk(inspection->target);
    for (jint depth = 0; subject == SUBJECT_FRAME && depth <= inspection->depth; depth++)
        REQUIRE(frame_walk_next(&inspection->frame), NO_MORE_FRAMES);
    return inspection->run(inspection);
}

static void visit_stack(Thread *stack, void *context) {
    Visit *visit = context;
    visit->error = run_inspection(&visit->inspection, visit->subject, stack);
}

static void visit_thread(void *context) {
    Visit *visit = context;
    if (!thread_visit_stack(visit->object, visit_stack, visit))
        visit->error = JVMTI_ERROR_THREAD_NOT_ALIVE;
}

static jvmtiError inspect(jthread reference, Inspection inspection, Subject subject) {
    ENTER_JVMTI();
    inspection.caller = thread;
    Visit visit = {inspection, thread_object_in(thread, reference), subject};
    REQUIRE(visit.object, INVALID_THREAD);
    REQUIRE(subject != SUBJECT_PLATFORM_THREAD || !is_virtual_thread(visit.object), UNSUPPORTED_OPERATION);
    if (visit.object == thread->current)
        visit_stack(thread, &visit);
    else
        safepoint_run(thread, visit_thread, &visit);
    thread_await_resume(thread);
    return visit.error;
}

jvmtiError inspect_thread(jthread reference, Inspection inspection) {
    return inspect(reference, inspection, SUBJECT_STACK);
}

jvmtiError inspect_frame(jthread reference, Inspection inspection) {
    REQUIRE(inspection.depth >= 0, ILLEGAL_ARGUMENT);
    return inspect(reference, inspection, SUBJECT_FRAME);
}

jvmtiError inspect_platform_thread(jthread reference, Inspection inspection) {
    return inspect(reference, inspection, SUBJECT_PLATFORM_THREAD);
}

jint frame_count(const Thread *target) {
    jint count = 0;
    for (FrameWalk walk = frame_walk(target); frame_walk_next(&walk);)
        count++;
    return count;
}

jint thread_state(const Object *object) {
    const Object *fields = thread_fields(object);
    jint state = STATUS_NEW;
    if (is_virtual_thread(object))
        state = virtual_thread_status(object);
    else if (fields)
        state = FIELD_AT(int32_t, fields, classlib_layout.thread_status);
    if (!(state & JVMTI_THREAD_STATE_ALIVE))
        return state;
    const Thread *target = thread_of(object);
    return state | (target && target->is_suspended ? JVMTI_THREAD_STATE_SUSPENDED : 0) |
           (FIELD_AT(bool, object, classlib_layout.thread_interrupted) ? JVMTI_THREAD_STATE_INTERRUPTED : 0);
}

typedef struct StateQuery {
    const Object *object;
    jint state;
} StateQuery;

static void read_state(void *context) {
    StateQuery *query = context;
    query->state = thread_state(query->object);
}

static jvmtiError GetThreadState(jvmtiEnv *env, jthread reference, jint *state) {
    ENTER_JVMTI();
    StateQuery query = {thread_object_in(thread, reference)};
    REQUIRE(query.object, INVALID_THREAD);
    if (query.object != thread->current && is_virtual_thread(query.object))
        safepoint_run(thread, read_state, &query);
    else
        read_state(&query);
    RETURN_THROUGH(state, query.state);
}

static jvmtiError GetCurrentThread(jvmtiEnv *env, jthread *current) {
    ENTER_JVMTI();
    RETURN_THROUGH(current, jni_local(thread, thread->current));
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

/* A thread that is being attached may have no fields yet, and a virtual one never has. */
static jvmtiThreadInfo scheduling_of(Thread *thread, const Object *object) {
    const Object *fields = thread_fields(object);
    if (fields)
        return (jvmtiThreadInfo){
            .priority = FIELD_AT(int32_t, fields, library_fields.thread_priority),
            .is_daemon = FIELD_AT(bool, fields, library_fields.thread_daemon),
            .thread_group = jni_local(thread, field_load(fields, library_fields.thread_group)),
        };
    jvmtiThreadInfo info = {.priority = JVMTI_THREAD_NORM_PRIORITY, .is_daemon = is_virtual_thread(object)};
    if (is_virtual_thread(object)) {
        Value group = call_named(thread, known_classes[KNOWN_THREAD], "getThreadGroup",
                                 "()Ljava/lang/ThreadGroup;", (Value[]){object_value(object)});
        info.thread_group = thread->exception ? NULL : jni_local(thread, value_object(group));
    }
    return info;
}

static jvmtiError GetThreadInfo(jvmtiEnv *env, jthread reference, jvmtiThreadInfo *info) {
    ENTER_JVMTI();
    const Object *object = thread_object_in(thread, reference);
    REQUIRE(object, INVALID_THREAD);
    REQUIRE(info, NULL_POINTER);
    *info = scheduling_of(thread, object);
    ATTEMPT(jvmti_outcome(thread, JVMTI_ERROR_INTERNAL));
    const Object *name = field_load(object, classlib_layout.thread_name);
    info->name = name ? string_to_utf8(name) : text_for_agent("");
    info->context_class_loader = jni_local(thread, field_load(object, library_fields.thread_context_loader));
    return JVMTI_ERROR_NONE;
}

static jvmtiError check_signalling(jvmtiEnv *env, const Object *target) {
    REQUIRE_CAPABILITY(env, signal_thread);
    REQUIRE(target, INVALID_THREAD);
    bool is_alive = is_virtual_thread(target) ? virtual_thread_is_alive(target) : thread_of(target) != NULL;
    return is_alive ? JVMTI_ERROR_NONE : JVMTI_ERROR_THREAD_NOT_ALIVE;
}

static jvmtiError StopThread(jvmtiEnv *env, jthread reference, jobject exception) {
    ENTER_JVMTI();
    Object *target = thread_object_in(thread, reference);
    ATTEMPT(check_signalling(env, target));
    REQUIRE(!is_virtual_thread(target), UNSUPPORTED_OPERATION);
    REQUIRE(object_is_instance(jni_object(exception), known_classes[KNOWN_THROWABLE]), INVALID_OBJECT);
    thread_send_exception(thread, target, jni_object(exception));
    return JVMTI_ERROR_NONE;
}

static jvmtiError InterruptThread(jvmtiEnv *env, jthread reference) {
    ENTER_JVMTI();
    Object *target = thread_object_in(thread, reference);
    ATTEMPT(check_signalling(env, target));
    if (is_virtual_thread(target)) {
        call_named(thread, object_class(target), "interrupt", "()V", (Value[]){object_value(target)});
        return jvmti_outcome(thread, JVMTI_ERROR_INTERNAL);
    }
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
    REQUIRE(!is_any_virtual_thread(object), UNSUPPORTED_OPERATION);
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
    return inspect_platform_thread(target, (Inspection){read_cpu_time, nanoseconds});
}

static jvmtiError GetCurrentThreadCpuTime(jvmtiEnv *env, jlong *nanoseconds) {
    REQUIRE_CAPABILITY(env, get_current_thread_cpu_time);
    return inspect_platform_thread(NULL, (Inspection){read_cpu_time, nanoseconds});
}

static jvmtiError GetThreadCpuTimerInfo(jvmtiEnv *env, jvmtiTimerInfo *info) {
    RETURN_THROUGH(info, ((jvmtiTimerInfo){.max_value = -1, .kind = JVMTI_TIMER_TOTAL_CPU}));
}

void jvmti_add_thread_functions(JvmtiTable *table) {
    table->GetThreadState = GetThreadState;
    table->GetCurrentThread = GetCurrentThread;
    table->GetAllThreads = GetAllThreads;
    table->GetThreadInfo = GetThreadInfo;
    table->StopThread = StopThread;
    table->InterruptThread = InterruptThread;
    table->RunAgentThread = RunAgentThread;
    table->GetThreadCpuTime = GetThreadCpuTime;
    table->GetCurrentThreadCpuTime = GetCurrentThreadCpuTime;
    table->GetThreadCpuTimerInfo = table->GetCurrentThreadCpuTimerInfo = GetThreadCpuTimerInfo;
}
