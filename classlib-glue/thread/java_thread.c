/* Making, starting and ending java.lang.Threads. */
#include "classlib-glue/thread/java_thread.h"

#include "classlib-glue/jvmti/agents.h"
#include "classlib-glue/library.h"
#include "classlib-glue/releases/release.h"
#include "classlib-glue/virtual/virtual_threads.h"
#include "vm/agent_hooks.h"
#include "vm/classlib_hooks.h"
#include "vm/heap/handles.h"
#include "vm/interp/call.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"
#include "vm/support/containers.h"
#include "vm/support/embedder.h"
#include "vm/thread/monitor.h"
#include "vm/thread/safepoint.h"

#include <stdio.h>
#include <sys/prctl.h>

enum { NORMAL_PRIORITY = 5, SERVICE_PRIORITY = 9 };

static const char *const GROUP_AND_NAME = "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V";
static const char *const GROUP_AND_TASK = "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V";

static Handle *system_group, *main_group;

/* A thread that native code attached keeps the name that its maker gave it. */
static _Thread_local bool owns_native_name;

static void call_on_thread(Thread *thread, const char *name, const char *descriptor, const Value *arguments) {
    call_named(thread, known_classes[KNOWN_THREAD], name, descriptor, arguments);
}

static bool add_to_group(Thread *thread, Object *group, Object *object) {
    if (release->lists_threads_in_groups)
        call_named(thread, library_class_if_loaded(LIB_THREAD_GROUP), "add", "(Ljava/lang/Thread;)V",
                   (Value[]){object_value(group), object_value(object)});
    return !thread->exception;
}

/* The constructor inherits from Thread.currentThread(), which here is the object itself. */
static bool construct_own_object(Thread *thread, const char *name, Object *group) {
    Class *class = library_class(thread, LIB_THREAD);
    Object *object = class ? instance_new(thread, class) : NULL;
    if (!object)
        return false;
    Object *name_string = name ? string_from_text(thread, name) : NULL;
    if (thread->exception)
        return false;

    if (thread_fields(object))
        FIELD_AT(int32_t, object, library_fields.thread_priority) = NORMAL_PRIORITY;
    thread_bind(thread, object);
    const Symbol *descriptor = symbol_of(name ? GROUP_AND_NAME : GROUP_AND_TASK);
    call_method(thread, class_declared_method(class, SYMBOL("<init>"), descriptor),
                (Value[]){object_value(object), object_value(group), object_value(name_string)});
    if (thread->exception)
        return false;
    FIELD_AT(bool, thread_fields(object), library_fields.thread_daemon) = thread->is_daemon;
    thread_set_status(thread, STATUS_RUNNABLE);
    return true;
}

static bool create_groups(Thread *thread) {
    Class *class = library_class(thread, LIB_THREAD_GROUP);
    Object *system = class ? instance_construct(thread, class, "()V", NULL) : NULL;
    Object *name = system ? string_from_text(thread, "main") : NULL;
    if (!name)
        return false;
    Object *main = instance_construct(thread, class, GROUP_AND_NAME,
                                      (Value[]){object_value(system), object_value(name)});
    if (!main)
        return false;
    system_group = handle_new(system);
    main_group = handle_new(main);
    return true;
}

/* Where groups list their threads, System.initPhase1 adds this one. */
bool java_thread_create_main(Thread *thread) {
    return create_groups(thread) && construct_own_object(thread, "main", main_group->object);
}

Object *java_thread_system_group(void) {
    return system_group->object;
}

bool java_thread_attach(Thread *thread, const char *name, Object *group) {
    if (!group)
        group = main_group->object;
    if (construct_own_object(thread, name, group) && add_to_group(thread, group, thread->object)) {
        TELL_AGENTS(thread, THREAD_START);
        return true;
    }
    if (thread->object)
        thread_unbind(thread);
    return false;
}

static char *name_of(const Thread *thread) {
    return string_to_utf8(field_load(thread->object, classlib_layout.thread_name));
}

void java_thread_update_native_name(const Thread *thread) {
    if (!owns_native_name)
        return;
    char *name = name_of(thread);
    prctl(PR_SET_NAME, name);
    free(name);
}

static void run_java_thread(Thread *thread) {
    owns_native_name = true;
    java_thread_update_native_name(thread);
    if (!library_fields.thread_stillborn || !FIELD_AT(bool, thread->object, library_fields.thread_stillborn))
        call_on_thread(thread, "run", "()V", (Value[]){object_value(thread->object)});
    java_thread_end(thread);
}

bool java_thread_launch(Thread *thread, Object *object, void (*body)(Thread *thread)) {
    bool is_daemon = FIELD_AT(bool, thread_fields(object), library_fields.thread_daemon);
    int64_t stack_size = FIELD_AT(int64_t, thread_fields(object), library_fields.thread_stack_size);
    if (thread_start(thread, object, is_daemon, stack_size > 0 ? (size_t)stack_size : 0, body))
        return true;
    /* The heap is not full, so the flags that act on that do not apply. */
    throw_new(thread, EXC_OUT_OF_MEMORY,
              "unable to create native thread: possibly out of memory or process/resource limits reached");
    return false;
}

bool java_thread_start(Thread *thread, Object *object) {
    if (thread_of(object)) {
        throw_plain(thread, EXC_ILLEGAL_THREAD_STATE);
        return false;
    }
    return java_thread_launch(thread, object, run_java_thread);
}

bool java_thread_start_service(Thread *thread, const char *name, void (*body)(Thread *thread)) {
    Object *name_string = string_from_text(thread, name);
    if (!name_string)
        return false;
    Object *object =
        instance_construct(thread, known_classes[KNOWN_THREAD], GROUP_AND_NAME,
                           (Value[]){object_value(system_group->object), object_value(name_string)});
    if (!object)
        return false;
    FIELD_AT(int32_t, thread_fields(object), library_fields.thread_priority) = SERVICE_PRIORITY;
    FIELD_AT(bool, thread_fields(object), library_fields.thread_daemon) = true;
    return add_to_group(thread, system_group->object, object) && java_thread_launch(thread, object, body);
}

static void dispatch_uncaught(Thread *thread, Object *exception) {
    call_on_thread(thread, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V",
                   (Value[]){object_value(thread->object), object_value(exception)});
    Object *failure = exception_take(thread);
    if (!failure)
        return;
    char *name = name_of(thread);
    fprintf(vm_stderr(), "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
            class_external_name(object_class(failure)), name);
    free(name);
}

void java_thread_end(Thread *thread) {
    Object *object = thread->object;
    if (!object)
        return;
    Object *uncaught = exception_take(thread);
    if (uncaught)
        dispatch_uncaught(thread, uncaught);

    /* Thread.stop must not cut the clean-up short. */
    thread->is_ending = true;
    thread->sent_exception = NULL;
    call_on_thread(thread, "exit", "()V", (Value[]){object_value(object)});
    thread->exception = NULL;
    agents_end_thread(thread);
    monitors_release_native(thread);

    monitor_enter(thread, object);
    thread_unbind(thread);
    monitor_notify(thread, object, true);
    monitor_exit(thread, object);
}

bool java_thread_is_made(const Thread *thread) {
    return thread->object && FIELD_AT(int64_t, thread->object, library_fields.thread_id) > 0;
}

static void collect_object(Thread *thread, void *context) {
    Handle ***handles = context;
    if (java_thread_is_made(thread) && !is_bound_virtual_thread(thread->object))
        arrput(*handles, handle_new(thread->object));
}

static void collect_objects(void *handles) {
    threads_for_each(collect_object, handles);
}

Array *java_threads_alive(Thread *thread) {
    Handle **handles = NULL;
    safepoint_run(thread, collect_objects, &handles);

    Array *array = array_new_of(thread, known_classes[KNOWN_THREAD], (int32_t)arrlen(handles));
    for (int32_t i = 0; i < arrlen(handles); i++) {
        if (array)
            element_store(array, i, handles[i]->object);
        handle_free(handles[i]);
    }
    arrfree(handles);
    return array;
}
