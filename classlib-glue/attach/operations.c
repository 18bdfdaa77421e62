#include "classlib-glue/attach/operations.h"

#include "classlib-glue/commands/command_table.h"
#include "classlib-glue/jvmti/agents.h"
#include "classlib-glue/management/live_flags.h"
#include "classlib-glue/misc/agent_properties.h"
#include "classlib-glue/thread/thread_dump.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/options/option_text.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/thread/safepoint.h"

#include <errno.h>
#include <string.h>

typedef void Operation(Thread *thread, const char *const *arguments, FILE *out);

static void run_line(Thread *thread, const char *const *arguments, FILE *out) {
    command_run_line(thread, arguments[0], COMMAND_FROM_TOOL, out);
}

static void dump_threads(Thread *thread, const char *const *arguments, FILE *out) {
    thread_dump_print(thread, (ThreadDumpDetail){strchr(arguments[0], 'l'), strchr(arguments[0], 'e')}, out);
}

static void dump_threads_locally(Thread *thread, const char *const *arguments, FILE *out) {
    thread_dump_print(thread, (ThreadDumpDetail){flags.print_concurrent_locks}, vm_stdout());
}

/* A tool says "-live" or "-all". */
static const char *all_option(const char *choice) {
    return text_is(choice, "-all") ? "-all=true" : "-all=false";
}

static void dump_heap(Thread *thread, const char *const *arguments, FILE *out) {
    SCOPED_TEXT file = format_text("filename=%s", arguments[0]);
    SCOPED_TEXT level = *arguments[2] ? format_text("-gz=%s", arguments[2]) : NULL;
    const char *words[] = {"GC.heap_dump", file, all_option(arguments[1]), level, NULL};
    command_run(thread, words, COMMAND_FROM_TOOL, out);
}

static void write_new_file(Thread *thread, const char *path, const char *text) {
    thread_enter_safe(thread);
    FILE *file = fopen(path, "wxe");
    bool is_written = file && fputs(text, file) != EOF;
    is_written &= file && fclose(file) == 0;
    int error = errno;
    thread_leave_safe(thread);
    if (!is_written)
        throw_new(thread, EXC_IO, "Cannot write %s: %s", path, strerror(error));
}

/* The histogram is printed during a pause, which must not wait for a disk. */
static void inspect_heap(Thread *thread, const char *const *arguments, FILE *out) {
    const char *path = arguments[1];
    SCOPED_TEXT histogram;
    size_t length;
    FILE *memory = checked_memstream(&histogram, &length);
    const char *words[] = {"GC.class_histogram", all_option(arguments[0]), NULL};
    command_run(thread, words, COMMAND_FROM_TOOL, memory);
    fclose(memory);
    if (*path && !thread->exception)
        write_new_file(thread, path, histogram);
    if (!*path)
        fputs(histogram, out);
    else if (!thread->exception)
        fprintf(out, "Heap inspection file created: %s\n", path);
}

static void print_system_properties(Thread *thread, const char *const *arguments, FILE *out) {
    system_properties_print(thread, out);
}

static void print_agent_properties(Thread *thread, const char *const *arguments, FILE *out) {
    agent_properties_print(thread, out);
}

static void print_flag(Thread *thread, const char *const *arguments, FILE *out) {
    const Flag *flag = live_flag_named(arguments[0]);
    if (flag)
        flag_print_as_option(flag, out);
    else
        fprintf(out, "no such flag '%s'", arguments[0]);
    fputc('\n', out);
}

static void set_flag(Thread *thread, const char *const *arguments, FILE *out) {
    live_flag_set(thread, arguments[0], arguments[1], FLAG_FROM_TOOL);
}

static void load_agent(Thread *thread, const char *const *arguments, FILE *out) {
    agent_attach(thread, arguments[0], text_is(arguments[1], "true"), arguments[2], out);
}

static const struct {
    const char *name;
    Operation *perform;
} operations[] = {
    {"jcmd", run_line},
    {"threaddump", dump_threads},
    {"datadump", dump_threads_locally},
    {"dumpheap", dump_heap},
    {"inspectheap", inspect_heap},
    {"properties", print_system_properties},
    {"agentProperties", print_agent_properties},
    {"printflag", print_flag},
    {"setflag", set_flag},
    {"load", load_agent},
};

void operation_perform(Thread *thread, const char *name, const char *const *arguments, FILE *out) {
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (text_is(operations[i].name, name)) {
            operations[i].perform(thread, arguments, out);
            return;
        }
    }
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Unknown operation '%s'", name);
}
