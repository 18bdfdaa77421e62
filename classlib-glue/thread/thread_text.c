#include "classlib-glue/thread/thread_text.h"

#include "classlib-glue/library.h"
#include "classlib-glue/management/thread_lookup.h"
#include "classlib-glue/stack/backtrace.h"
#include "classlib-glue/thread/java_thread.h"
#include "vm/code/frame_values.h"
#include "vm/link/describe.h"
#include "vm/link/known_classes.h"
#include "vm/object/string.h"
#include "vm/options/option_text.h"
#include "vm/support/clock.h"
#include "vm/support/containers.h"
#include "vm/support/jdk_release.h"
#include "vm/support/printable.h"

#include <inttypes.h>
#include <sys/resource.h>

typedef struct StatusText {
    const char *activity, *state;
} StatusText;

static StatusText status_text(ThreadStatus status) {
    switch (status) {
    case STATUS_NEW: return (StatusText){"allocated", "NEW"};
    case STATUS_TERMINATED: return (StatusText){"zombie", "TERMINATED"};
    case STATUS_SLEEPING: return (StatusText){"waiting on condition", "TIMED_WAITING (sleeping)"};
    case STATUS_WAITING: return (StatusText){"in Object.wait()", "WAITING (on object monitor)"};
    case STATUS_WAITING_TIMED: return (StatusText){"in Object.wait()", "TIMED_WAITING (on object monitor)"};
    case STATUS_PARKED: return (StatusText){"waiting on condition", "WAITING (parking)"};
    case STATUS_PARKED_TIMED: return (StatusText){"waiting on condition", "TIMED_WAITING (parking)"};
    case STATUS_BLOCKED: return (StatusText){"waiting for monitor entry", "BLOCKED (on object monitor)"};
    case STATUS_RUNNABLE: break;
    }
    return (StatusText){"runnable", "RUNNABLE"};
}

/* A thread of the VM's own has just the name that Linux knows it by. */
static char *name_of(const Thread *thread) {
    const Object *name = thread->object ? field_load(thread->object, classlib_layout.thread_name) : NULL;
    if (name)
        return string_to_utf8(name);
    SCOPED_TEXT path = format_text("/proc/self/task/%d/comm", thread_system_id(thread));
    SCOPED_TEXT line = file_read_text(path);
    return line ? strndup(line, strcspn(line, "\n")) : strdup("");
}

/* A name may come from a request, and must not be able to forge a line. */
void thread_print_name(const Thread *thread, FILE *out) {
    SCOPED_TEXT name = name_of(thread);
    fputc('"', out);
    print_on_one_line(out, name);
    fputc('"', out);
}

static void print_figures(const Thread *thread, bool with_allocation, FILE *out) {
    pid_t id = thread_system_id(thread);
    if (id)
        fprintf(out, " os_prio=%d cpu=%.2fms", getpriority(PRIO_PROCESS, (id_t)id),
                (double)thread_cpu_time(thread, false) / NANOSECONDS_PER_MILLISECOND);
    fprintf(out, " elapsed=%.2fs",
            (double)(monotonic_nanoseconds() - thread->created_at) / NANOSECONDS_PER_SECOND);
    if (with_allocation)
        fprintf(out, " allocated=%" PRIu64 "K", thread->carrier->allocated_bytes >> 10);
    fprintf(out, " tid=0x%016" PRIxPTR, (uintptr_t)thread);
    fprintf(out, jdk_release >= 21 ? " nid=%d" : " nid=0x%x", id);
}

static void print_identity(const Thread *thread, FILE *out) {
    fprintf(out, " #%" PRId64, FIELD_AT(int64_t, thread->object, library_fields.thread_id));
    if (jdk_release >= 21)
        fprintf(out, " [%d]", thread_system_id(thread));
    fprintf(out, "%s prio=%d", thread->is_daemon ? " daemon" : "",
            FIELD_AT(int32_t, thread_fields(thread->object), library_fields.thread_priority));
}

void thread_print_heading(const Thread *thread, bool with_allocation, FILE *out) {
    const Object *object = java_thread_is_made(thread) ? thread->object : NULL;
    thread_print_name(thread, out);
    if (object)
        print_identity(thread, out);
    print_figures(thread, with_allocation, out);
    if (object) {
        StatusText text = status_text(thread_status(thread));
        fprintf(out, " %s  [0x%016" PRIxPTR "]\n   java.lang.Thread.State: %s",
                thread->awaited_class ? "waiting on condition" : text.activity,
                thread->top_frame ? thread->saved.stack_pointer : 0, text.state);
    }
    fputc('\n', out);
}

void lock_print(const char *relation, const Object *lock, FILE *out) {
    const Class *class = object_class(lock);
    fprintf(out, "\t- %s<0x%016" PRIxPTR "> (a %s", relation, (uintptr_t)lock, class_external_name(class));
    if (class == known_classes[KNOWN_CLASS])
        fprintf(out, " for %s", class_external_name(mirror_class(lock)));
    fputs(")\n", out);
}

static const char *relation_to(AwaitedLock lock, const Thread *thread, const Method *newest) {
    if (!lock.is_monitor)
        return "parking to wait for  ";
    if (thread_status(thread) != STATUS_BLOCKED)
        return "waiting on ";
    bool is_in_wait = newest->holder == known_classes[KNOWN_OBJECT];
    return is_in_wait ? "waiting to re-lock in wait() " : "waiting to lock ";
}

static void print_awaited(const Thread *thread, const Method *newest, FILE *out) {
    AwaitedLock lock = thread_awaited_lock(thread);
    if (lock.object)
        lock_print(relation_to(lock, thread, newest), lock.object, out);
    if (thread->awaited_class)
        fprintf(out, "\t- waiting on the Class initialization monitor for %s\n",
                class_external_name(thread->awaited_class));
}

void thread_print_frames(const Thread *thread, FILE *out) {
    FrameWalk walk = frame_walk(thread);
    for (size_t depth = 0; depth < backtrace_depth_limit() && frame_walk_next(&walk); depth++) {
        trace_frame_print(trace_frame(walk.method, walk.bytecode_index), out);
        if (depth == 0 && thread == thread->carrier->mounted)
            print_awaited(thread, walk.method, out);
        Object **monitors = frame_monitors(&walk);
        for (ptrdiff_t i = 0; i < arrlen(monitors); i++)
            lock_print("locked ", monitors[i], out);
        arrfree(monitors);
    }
}
