/* Delivering events to their callbacks. */
#include "classlib-glue/jvmti/callbacks.h"

#include "classlib-glue/jvmti/breakpoints.h"
#include "classlib-glue/jvmti/events.h"
#include "classlib-glue/jvmti/transformation.h"
#include "classlib-glue/virtual/virtual_threads.h"
#include "vm/object/exception.h"

Callout callout_begin(Thread *thread) {
    Callout callout = {exception_take(thread), jni_locals_enter(thread->jni_locals), thread->held_at};
    thread->held_at = thread->top_frame;
    return callout;
}

void callout_end(Thread *thread, Callout callout) {
    jni_locals_leave(thread->jni_locals, callout.enclosing);
    thread->exception = NULL;
    thread_await_resume(thread);
    thread->held_at = callout.held_at;
    thread->exception = callout.pending;
}

/* An event's objects, as references. */
typedef struct Arguments {
    jthread thread;
    jclass class;
    jobject object;
    jvalue value;
    jlocation location;
} Arguments;

static JavaType value_type(const AgentEvent *event) {
    if (event->kind == JVMTI_EVENT_METHOD_EXIT)
        return event->method->result_type;
    return event->field ? event->field->type : TYPE_LONG;
}

static Arguments arguments_of(Thread *thread, const AgentEvent *event) {
    Arguments arguments = {
        .thread = jni_local(thread, thread->current),
        .class = jni_local_class(thread, event->field ? event->field->holder : event->class),
        .object = jni_local(thread, event->object),
        .value = {.j = event->value.j},
        .location = event->bytecode_index,
    };
    if (value_type(event) == TYPE_REFERENCE)
        arguments.value.l = jni_local(thread, value_object(event->value));
    return arguments;
}

/* Another thread may clear a callback at any time. */
#define CALL_MEMBER(member, ...)                            \
    do {                                                    \
        __auto_type callback = environment->callbacks.member; \
        if (callback)                                       \
            callback(environment_env(environment) __VA_OPT__(,) __VA_ARGS__); \
        return;                                             \
    } while (false)

#define CALL(name, ...) CALL_MEMBER(of_17.name __VA_OPT__(,) __VA_ARGS__)
#define CALL_IN_THREAD(name, ...) CALL(name, jni, given->thread __VA_OPT__(,) __VA_ARGS__)

static void call(Environment *environment, JNIEnv *jni, const AgentEvent *event, const Arguments *given) {
    jmethodID method = (jmethodID)event->method;
    jfieldID field = (jfieldID)event->field;
    jlocation at = given->location;
    switch ((int)event->kind) {
    case JVMTI_EVENT_VM_START: CALL(VMStart, jni);
    case JVMTI_EVENT_VM_INIT: CALL_IN_THREAD(VMInit);
    case JVMTI_EVENT_VM_DEATH: CALL(VMDeath, jni);
    case JVMTI_EVENT_DATA_DUMP_REQUEST: CALL(DataDumpRequest);
    case JVMTI_EVENT_GARBAGE_COLLECTION_START: CALL(GarbageCollectionStart);
    case JVMTI_EVENT_GARBAGE_COLLECTION_FINISH: CALL(GarbageCollectionFinish);
    case JVMTI_EVENT_OBJECT_FREE: CALL(ObjectFree, given->value.j);
    case JVMTI_EVENT_THREAD_START: CALL_IN_THREAD(ThreadStart);
    case JVMTI_EVENT_THREAD_END: CALL_IN_THREAD(ThreadEnd);
    case JVMTI_EVENT_VIRTUAL_THREAD_START: CALL_MEMBER(VirtualThreadStart, jni, given->thread);
    case JVMTI_EVENT_VIRTUAL_THREAD_END: CALL_MEMBER(VirtualThreadEnd, jni, given->thread);
    case JVMTI_EVENT_CLASS_LOAD: CALL_IN_THREAD(ClassLoad, given->class);
    case JVMTI_EVENT_CLASS_PREPARE: CALL_IN_THREAD(ClassPrepare, given->class);
    case JVMTI_EVENT_SINGLE_STEP: CALL_IN_THREAD(SingleStep, method, at);
    case JVMTI_EVENT_BREAKPOINT: CALL_IN_THREAD(Breakpoint, method, at);
    case JVMTI_EVENT_METHOD_ENTRY: CALL_IN_THREAD(MethodEntry, method);
    case JVMTI_EVENT_METHOD_EXIT: CALL_IN_THREAD(MethodExit, method, event->is_throwing, given->value);
    case JVMTI_EVENT_FRAME_POP: CALL_IN_THREAD(FramePop, method, event->is_throwing);
    case JVMTI_EVENT_EXCEPTION:
        CALL_IN_THREAD(Exception, method, at, given->object, (jmethodID)event->catcher,
                       event->catcher ? event->catch_index : 0);
    case JVMTI_EVENT_EXCEPTION_CATCH: CALL_IN_THREAD(ExceptionCatch, method, at, given->object);
    case JVMTI_EVENT_FIELD_ACCESS:
        CALL_IN_THREAD(FieldAccess, method, at, given->class, given->object, field);
    case JVMTI_EVENT_FIELD_MODIFICATION:
        CALL_IN_THREAD(FieldModification, method, at, given->class, given->object, field,
                       event->field->type == TYPE_REFERENCE ? 'L' : event->field->info->descriptor->text[0],
                       given->value);
    case JVMTI_EVENT_MONITOR_WAIT: CALL_IN_THREAD(MonitorWait, given->object, given->value.j);
    case JVMTI_EVENT_MONITOR_WAITED: CALL_IN_THREAD(MonitorWaited, given->object, given->value.z);
    case JVMTI_EVENT_MONITOR_CONTENDED_ENTER: CALL_IN_THREAD(MonitorContendedEnter, given->object);
    case JVMTI_EVENT_MONITOR_CONTENDED_ENTERED: CALL_IN_THREAD(MonitorContendedEntered, given->object);
    default: return;
    }
}

void event_deliver(Thread *thread, Environment *environment, const AgentEvent *event) {
    Callout callout = callout_begin(thread);
    Arguments arguments = arguments_of(thread, event);
    thread_enter_safe(thread);
    call(environment, thread_env(thread), event, &arguments);
    thread_leave_safe(thread);
    callout_end(thread, callout);
}

/* One marker may stand for several breakpoints. */
static void deliver_breakpoints(Thread *thread, Environment *environment, AgentEvent event) {
    int32_t *indices = breakpoints_at(environment, event.method, event.bytecode_index);
    for (ptrdiff_t i = 0; i < arrlen(indices); i++) {
        event.bytecode_index = indices[i];
        event_deliver(thread, environment, &event);
    }
    arrfree(indices);
}

static void post_to(Thread *thread, Environment *environment, const AgentEvent *event) {
    switch (event->kind) {
    case JVMTI_EVENT_GARBAGE_COLLECTION_START:
    case JVMTI_EVENT_GARBAGE_COLLECTION_FINISH: call(environment, NULL, event, &(Arguments){0}); return;
    case JVMTI_EVENT_BREAKPOINT: deliver_breakpoints(thread, environment, *event); return;
    case JVMTI_EVENT_FRAME_POP:
        if (!frame_pop_take(environment, thread, event->method))
            return;
        break;
    case JVMTI_EVENT_FIELD_ACCESS:
    case JVMTI_EVENT_FIELD_MODIFICATION:
        if (!field_is_watched(environment, event->field, event->kind))
            return;
        break;
    default: break;
    }
    if (thread->object)
        event_deliver(thread, environment, event);
}

static bool is_in_phase(jvmtiEvent kind) {
    bool may_be_early = kind >= JVMTI_EVENT_THREAD_START && kind <= JVMTI_EVENT_VM_START;
    return jvmti_phase == JVMTI_PHASE_LIVE || (jvmti_phase == JVMTI_PHASE_START && may_be_early);
}

/* The start and end of a virtual thread are events of their own. */
static jvmtiEvent kind_for(const Thread *thread, jvmtiEvent kind) {
    if ((kind != JVMTI_EVENT_THREAD_START && kind != JVMTI_EVENT_THREAD_END) ||
        !is_bound_virtual_thread(thread->object))
        return kind;
    return kind == JVMTI_EVENT_THREAD_START ? JVMTI_EVENT_VIRTUAL_THREAD_START
                                            : JVMTI_EVENT_VIRTUAL_THREAD_END;
}

static void post(Thread *thread, const AgentEvent *given) {
    AgentEvent event = *given;
    event.kind = kind_for(thread, event.kind);
    for (Environment *environment = environments; environment; environment = environment->next)
        if (is_in_phase(event.kind) && environment_wants(environment, thread, event.kind))
            post_to(thread, environment, &event);
}

const AgentHooks agent_hooks = {post, transform_new_class, unprefixed_name};
