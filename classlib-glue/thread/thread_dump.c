/* Thread.getStackTrace for other threads, and the dump that SIGQUIT asks for. */
#include "classlib-glue/thread/thread_dump.h"

#include "classlib-glue/library.h"
#include "classlib-glue/stack/stack_sample.h"
#include "vm/classlib_hooks.h"
#include "vm/code/frame_values.h"
#include "vm/jni/entry.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/support/containers.h"
#include "vm/thread/monitor.h"
#include "vm/thread/safepoint.h"

#include <inttypes.h>

typedef struct Sampling {
    const Array *threads;
    struct {
        bool is_alive;
        StackSample sample;
    } *results;
} Sampling;

static void take_samples(void *context) {
    Sampling *sampling = context;
    for (int32_t i = 0; i < sampling->threads->length; i++) {
        const Object *object = element_load(sampling->threads, i);
        const Thread *target = object ? thread_of(object) : NULL;
        sampling->results[i].is_alive = target != NULL;
        if (target)
            sampling->results[i].sample = stack_sample_take(target, backtrace_depth_limit());
    }
}

static Array *new_array_of_traces(Thread *thread, int32_t length) {
    Class *element_class = library_class(thread, LIB_STACK_TRACE_ELEMENT);
    Class *trace_class = element_class ? class_array_of(thread, element_class) : NULL;
    return trace_class ? array_new_of(thread, trace_class, length) : NULL;
}

JNIEXPORT jobjectArray JVM_DumpThreads(JNIEnv *env, jclass thread_class, jobjectArray threads) {
    ENTER_VM(env);
    Sampling sampling = {.threads = (Array *)jni_object(threads)};
    Array *traces = new_array_of_traces(thread, sampling.threads->length);
    if (!traces)
        return NULL;

    sampling.results = checked_calloc((size_t)traces->length, sizeof *sampling.results);
    safepoint_run(thread, take_samples, &sampling);
    for (int32_t i = 0; i < traces->length; i++) {
        if (sampling.results[i].is_alive && !thread->exception)
            element_store(traces, i, stack_sample_elements(thread, &sampling.results[i].sample));
        stack_sample_free(&sampling.results[i].sample);
    }
    free(sampling.results);
    return jni_local(thread, traces);
}

static const char *status_name(ThreadStatus status) {
    switch (status) {
    case STATUS_NEW: return "NEW";
    case STATUS_TERMINATED: return "TERMINATED";
    case STATUS_RUNNABLE: return "RUNNABLE";
    case STATUS_SLEEPING: return "TIMED_WAITING (sleeping)";
    case STATUS_WAITING: return "WAITING (on object monitor)";
    case STATUS_WAITING_TIMED: return "TIMED_WAITING (on object monitor)";
    case STATUS_PARKED: return "WAITING (parking)";
    case STATUS_PARKED_TIMED: return "TIMED_WAITING (parking)";
    case STATUS_BLOCKED: return "BLOCKED (on object monitor)";
    }
    return "UNKNOWN";
}

static void print_name(const Thread *thread, FILE *out) {
    const Object *name = field_load(thread->object, classlib_layout.thread_name);
    char *text = name ? string_to_utf8(name) : NULL;
    fprintf(out, "\"%s\"", text ? text : "");
    free(text);
}

static void print_monitor(const char *relation, const Object *monitor, FILE *out) {
    fprintf(out, "\t- %s <0x%016" PRIxPTR "> (a %s)", relation, (uintptr_t)monitor,
            class_external_name(object_class(monitor)));
}

static void print_held_monitors(const FrameWalk *walk, FILE *out) {
    Object **monitors = frame_monitors(walk);
    for (ptrdiff_t i = 0; i < arrlen(monitors); i++) {
        print_monitor("locked", monitors[i], out);
        fputc('\n', out);
    }
    arrfree(monitors);
}

static void print_awaited_monitor(const Object *monitor, ThreadStatus status, FILE *out) {
    print_monitor(status == STATUS_BLOCKED ? "waiting to lock" : "waiting on", monitor, out);
    const Thread *owner = monitor_owner(monitor);
    if (owner && owner->object) {
        fputs(" owned by ", out);
        print_name(owner, out);
    }
    fputc('\n', out);
}

static void print_thread(Thread *thread, void *out) {
    const Object *object = thread->object;
    if (!object)
        return;
    ThreadStatus status = FIELD_AT(int32_t, object, classlib_layout.thread_status);
    print_name(thread, out);
    fprintf(out, " #%" PRId64 "%s prio=%d\n   java.lang.Thread.State: %s\n",
            FIELD_AT(int64_t, object, library_fields.thread_id), thread->is_daemon ? " daemon" : "",
            FIELD_AT(int32_t, object, library_fields.thread_priority), status_name(status));

    FrameWalk walk = frame_walk(thread);
    for (size_t depth = 0; depth < backtrace_depth_limit() && frame_walk_next(&walk); depth++) {
        trace_frame_print(trace_frame(walk.method, walk.bytecode_index), out);
        if (depth == 0 && thread->awaited_monitor)
            print_awaited_monitor(thread->awaited_monitor, status, out);
        print_held_monitors(&walk, out);
    }
    fputc('\n', out);
}

static void print_threads(void *out) {
    threads_for_each(print_thread, out);
}

/* The text is gathered in memory first, so that a full pipe cannot keep the world stopped. */
void thread_dump_print(Thread *thread, FILE *out) {
    char *text;
    size_t length;
    FILE *buffer = open_memstream(&text, &length);
    if (!buffer)
        fatal("out of C memory for a thread dump");
    safepoint_run(thread, print_threads, buffer);
    fclose(buffer);

    thread_enter_safe(thread);
    fprintf(out, "Full thread dump Lungo:\n\n%s", text);
    fflush(out);
    thread_leave_safe(thread);
    free(text);
}
