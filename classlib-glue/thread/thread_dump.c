#include "classlib-glue/thread/thread_dump.h"

#include "classlib-glue/commands/command.h"
#include "classlib-glue/library.h"
#include "classlib-glue/management/deadlocks.h"
#include "classlib-glue/management/thread_lookup.h"
#include "classlib-glue/thread/thread_text.h"
#include "vm/heap/walk.h"
#include "vm/link/describe.h"
#include "vm/options/properties.h"
#include "vm/support/clock.h"
#include "vm/support/containers.h"
#include "vm/thread/safepoint.h"

#include <inttypes.h>

typedef struct Dump {
    ThreadDumpDetail detail;
    FILE *out;
    const Object **synchronizers; /* Growable. Those that have an owner. */
} Dump;

static void note_if_owned(Object *object, void *context) {
    Dump *dump = context;
    if (synchronizer_owner(object))
        arrput(dump->synchronizers, object);
}

static void print_synchronizers(const Dump *dump, const Thread *owner) {
    bool has_any = false;
    fputs("   Locked ownable synchronizers:\n", dump->out);
    for (ptrdiff_t i = 0; i < arrlen(dump->synchronizers); i++) {
        if (synchronizer_owner(dump->synchronizers[i]) == owner) {
            lock_print("", dump->synchronizers[i], dump->out);
            has_any = true;
        }
    }
    fputs(has_any ? "\n" : "\t- None\n\n", dump->out);
}

static void print_java_thread(Thread *thread, void *context) {
    const Dump *dump = context;
    if (!thread->object)
        return;
    thread_print_heading(thread, dump->detail.with_allocation, dump->out);
    const Thread *guest = thread->carrier->mounted;
    int64_t guest_id = FIELD_AT(int64_t, guest->current, library_fields.thread_id);
    if (guest->current != thread->object)
        fprintf(dump->out, "   Carrying virtual thread #%" PRId64 "\n", guest_id);
    thread_print_frames(guest->current == thread->object ? guest : thread, dump->out);
    if (guest->current != thread->object && guest != thread) {
        fprintf(dump->out, "   Mounted virtual thread #%" PRId64 "\n", guest_id);
        thread_print_frames(guest, dump->out);
    }
    fputc('\n', dump->out);
    if (dump->detail.with_synchronizers)
        print_synchronizers(dump, thread);
}

static void print_own_thread(Thread *thread, void *out) {
    if (thread->object)
        return;
    thread_print_heading(thread, false, out);
    fputc('\n', out);
}

static void print_deadlock_link(const Thread *member, FILE *out) {
    AwaitedLock lock = thread_awaited_lock(member);
    uintptr_t address = (uintptr_t)lock.object;
    const char *class_name = class_external_name(object_class(lock.object));
    thread_print_name(member, out);
    if (lock.is_monitor)
        fprintf(out, ":\n  waiting to lock monitor 0x%016" PRIxPTR " (object 0x%016" PRIxPTR ", a %s),\n",
                (uintptr_t)&lock.object->lock_word, address, class_name);
    else
        fprintf(out, ":\n  waiting for ownable synchronizer 0x%016" PRIxPTR ", (a %s),\n", address,
                class_name);
    fputs("  which is held by ", out);
    thread_print_name(lock.owner, out);
    fputs("\n\n", out);
}

static void print_deadlock(const Thread *const *members, size_t count, void *out) {
    fputs("\nFound one Java-level deadlock:\n=============================\n", out);
    for (size_t i = 0; i < count; i++)
        print_deadlock_link(members[i], out);
    fputs("Java stack information for the threads listed above:\n"
          "===================================================\n",
          out);
    for (size_t i = 0; i < count; i++) {
        thread_print_name(members[i], out);
        fputs(":\n", out);
        thread_print_frames(members[i], out);
    }
}

static void print_all(void *context) {
    Dump *dump = context;
    if (dump->detail.with_synchronizers)
        heap_for_each_object(note_if_owned, dump);
    threads_for_each(print_java_thread, dump);
    threads_for_each(print_own_thread, dump->out);
    arrfree(dump->synchronizers);
    size_t deadlocks = deadlocks_for_each(false, print_deadlock, dump->out);
    if (deadlocks > 0)
        fprintf(dump->out, "\nFound %zu deadlock%s.\n\n", deadlocks, deadlocks == 1 ? "" : "s");
}

/* The text is gathered in memory first, so that a full pipe cannot keep the world stopped. */
void thread_dump_print(Thread *thread, ThreadDumpDetail detail, FILE *out) {
    SCOPED_TEXT text;
    size_t length;
    Dump dump = {detail, checked_memstream(&text, &length)};
    clock_print_date(dump.out, "%F %T");
    fprintf(dump.out, "\nFull thread dump %s (%s %s):\n\n", property_get("java.vm.name"),
            property_get("java.vm.version"), property_get("java.vm.info"));
    safepoint_run(thread, print_all, &dump);
    fclose(dump.out);

    thread_enter_safe(thread);
    fputs(text, out);
    fflush(out);
    thread_leave_safe(thread);
}

COMMAND(print_threads, .name = "Thread.print",
        .help = "Print each thread's stack and locks, and any deadlock.",
        .impact = "Medium: a pause that grows with the threads, and under -l with the heap",
        .parameters = {{"-l", "Also list the java.util.concurrent locks that each holds", "BOOLEAN", "false"},
                       {"-e", "Also print what each has allocated", "BOOLEAN", "false"}},
        .only_reads = true) {
    thread_dump_print(thread, (ThreadDumpDetail){command_flag(call, "-l"), command_flag(call, "-e")},
                      call->out);
}
