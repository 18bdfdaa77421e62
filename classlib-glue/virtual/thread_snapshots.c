/* Thread dumps that include virtual threads. The library writes them; in JDK 25 it asks for a snapshot of
 * each thread. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/commands/command.h"
#include "classlib-glue/library.h"
#include "classlib-glue/management/thread_lookup.h"
#include "classlib-glue/stack/stack_sample.h"
#include "classlib-glue/virtual/virtual_threads.h"
#include "vm/classlib_hooks.h"
#include "vm/code/frame_values.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"
#include "vm/support/containers.h"
#include "vm/support/jdk_release.h"
#include "vm/thread/continuation/parked_stacks.h"
#include "vm/thread/safepoint.h"

#include <string.h>

/* ThreadSnapshot.BlockerLockType. */
enum { BLOCKER_OF_PARK, BLOCKER_TO_LOCK, BLOCKER_WAITED_ON };

typedef struct HeldLock {
    int32_t depth;
    Handle *handle;
} HeldLock;

typedef struct Snapshot {
    const Object *subject;
    Object *result;
    StackSample sample;
    HeldLock *locks; /* Growable. */
} Snapshot;

static ThreadStatus status_in(const Snapshot *snapshot) {
    return FIELD_AT(int32_t, snapshot->result, library_fields.snapshot_status);
}

static void note_blocker(const Snapshot *snapshot, const Thread *stack) {
    ThreadStatus status = status_in(snapshot);
    const Object *blocker = stack->awaited_monitor;
    int32_t kind = status == STATUS_BLOCKED ? BLOCKER_TO_LOCK : BLOCKER_WAITED_ON;
    if (status == STATUS_PARKED || status == STATUS_PARKED_TIMED) {
        blocker = field_load(snapshot->subject, library_fields.thread_park_blocker);
        kind = BLOCKER_OF_PARK;
    }
    field_store(snapshot->result, library_fields.snapshot_blocker, blocker);
    FIELD_AT(int32_t, snapshot->result, library_fields.snapshot_blocker_kind) = kind;
}

static void read_stack(Thread *stack, void *context) {
    Snapshot *snapshot = context;
    note_blocker(snapshot, stack);
    snapshot->sample = stack_sample_take(stack, backtrace_depth_limit());
    int32_t depth = 0;
    for (FrameWalk walk = frame_walk(stack); frame_walk_next(&walk);
         depth += !method_is_hidden(walk.method)) {
        Object **monitors = frame_monitors(&walk);
        for (ptrdiff_t i = 0; i < arrlen(monitors); i++)
            arrput(snapshot->locks, ((HeldLock){depth, handle_new(monitors[i])}));
        arrfree(monitors);
    }
}

static void take_thread_snapshot(void *context) {
    Snapshot *snapshot = context;
    const Object *subject = snapshot->subject;
    Thread *stack = running_stack_of(subject);
    bool is_virtual = is_virtual_thread(subject);
    FIELD_AT(int32_t, snapshot->result, library_fields.snapshot_status) = is_virtual
                                                                              ? virtual_thread_status(subject)
                                                                          : stack ? thread_status(stack)
                                                                                  : STATUS_TERMINATED;
    field_store(snapshot->result, library_fields.snapshot_name,
                field_load(subject, classlib_layout.thread_name));
    if (stack)
        read_stack(stack, snapshot);
    if (!is_virtual)
        return;
    field_store(snapshot->result, library_fields.snapshot_carrier, stack ? stack->object : NULL);
    Continuation *own = continuation_of(field_load(subject, library_fields.virtual_continuation));
    if (own && !stack)
        parked_stack_visit(own, read_stack, snapshot);
}

static Array *locks_of(Thread *thread, const Snapshot *snapshot) {
    Class *class = library_class(thread, LIB_SNAPSHOT_LOCK);
    Array *locks = class ? array_new_of(thread, class, (int32_t)arrlen(snapshot->locks)) : NULL;
    for (int32_t i = 0; locks && i < locks->length; i++) {
        Object *lock = instance_new(thread, class);
        if (!lock)
            return NULL;
        FIELD_AT(int32_t, lock, library_fields.snapshot_lock_depth) = snapshot->locks[i].depth;
        field_store(lock, library_fields.snapshot_lock_object, snapshot->locks[i].handle->object);
        element_store(locks, i, lock);
    }
    return locks;
}

BUILTIN("jdk/internal/vm/ThreadSnapshot", "create", "(Ljava/lang/Thread;)Ljdk/internal/vm/ThreadSnapshot;",
        create_snapshot) {
    Snapshot snapshot = {value_object(arguments[0]), instance_new(thread, thread->top_frame->method->holder)};
    if (!snapshot.result)
        return VOID_VALUE;
    safepoint_run(thread, take_thread_snapshot, &snapshot);
    stack_sample_drop_hidden(&snapshot.sample);
    field_store(snapshot.result, library_fields.snapshot_trace,
                stack_sample_elements(thread, &snapshot.sample));
    if (!thread->exception)
        field_store(snapshot.result, library_fields.snapshot_locks, locks_of(thread, &snapshot));
    stack_sample_free(&snapshot.sample);
    for (ptrdiff_t i = 0; i < arrlen(snapshot.locks); i++)
        handle_free(snapshot.locks[i].handle);
    arrfree(snapshot.locks);
    return object_value(status_in(&snapshot) == STATUS_TERMINATED ? NULL : snapshot.result);
}

COMMAND(dump_threads_to_file, .name = "Thread.dump_to_file",
        .help = "Write the stacks of all threads, virtual ones too, to a file. Needs JDK 21 or later.",
        .impact = "Medium: grows with the threads",
        .parameters = {{"filepath", "Where to write", "STRING", .is_positional = true, .is_required = true},
                       {"-overwrite", "Replace a file that exists", "BOOLEAN", "false"},
                       {"-format", "plain or json", "STRING", "plain"}},
        .is_local_only = true) {
    if (jdk_release < 21) {
        throw_new(thread, EXC_UNSUPPORTED_OPERATION, "Thread.dump_to_file needs JDK 21 or later");
        return;
    }
    const Object *path = string_from_text(thread, command_text(call, "filepath"));
    if (!path)
        return;
    const char *writer =
        strcmp(command_text(call, "-format"), "json") == 0 ? "dumpThreadsToJson" : "dumpThreads";
    library_print(thread, LIB_THREAD_DUMPER, writer, "(Ljava/lang/String;Z)[B",
                  (Value[]){object_value(path), int_value(command_flag(call, "-overwrite"))}, call->out);
}
