/* The commands for the built-in profiler, and for `perf`. */
#include "classlib-glue/commands/command.h"
#include "vm/code/perf_map.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/profiler/profiler.h"
#include "vm/support/flags.h"
#include "vm/support/placeholders.h"
#include "vm/thread/safepoint.h"

#include <errno.h>
#include <unistd.h>

/* Each leaves the Java state, since another thread may be writing a profile. */
COMMAND(print_status, .name = "Profiler.status", .help = "Print whether the profiler runs, and what it has.",
        .impact = "Low", .only_reads = true) {
    thread_enter_safe(thread);
    profiler_print_status(call->out);
    thread_leave_safe(thread);
}

COMMAND(start_profiler, .name = "Profiler.start",
        .help = "Drop the samples so far, and start sampling stacks.", .impact = "Low",
        .parameters = {
            {"interval", "Milliseconds of processor time for each sample (-XX:ProfileInterval)", "INT"}}) {
    int64_t interval =
        command_text(call, "interval") ? command_number(call, "interval") : flags.profile_interval;
    if (!is_profile_interval(interval)) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "The interval must be from 1 to %d milliseconds",
                  MAX_PROFILE_INTERVAL);
        return;
    }
    thread_enter_safe(thread);
    bool has_started = profiler_start(interval);
    thread_leave_safe(thread);
    if (has_started)
        print_status(thread, call);
    else
        throw_new(thread, EXC_ILLEGAL_STATE, "The profiler is already running");
}

COMMAND(stop_profiler, .name = "Profiler.stop", .help = "Stop sampling. The samples stay, for Profiler.dump.",
        .impact = "Low") {
    thread_enter_safe(thread);
    bool has_stopped = profiler_stop();
    thread_leave_safe(thread);
    if (has_stopped)
        print_status(thread, call);
    else
        throw_new(thread, EXC_ILLEGAL_STATE, "The profiler is not running");
}

/* Returns 0, or the error's number. */
static int write_file(const char *path) {
    FILE *file = fopen(path, "we");
    if (!file)
        return errno;
    profiler_write(file, path);
    return ferror(file) | fclose(file) ? errno : 0;
}

COMMAND(dump_profile, .name = "Profiler.dump", .help = "Write the samples so far.", .impact = "Low",
        .parameters = {{"filename", "Gets a flame graph if it ends in .html, and otherwise collapsed stacks",
                        "STRING", .is_positional = true, .is_required = true}},
        .is_local_only = true) {
    if (!profiler_has_run()) {
        throw_new(thread, EXC_ILLEGAL_STATE, "There is no profile: run Profiler.start first");
        return;
    }
    SCOPED_TEXT path = placeholders_expand(command_text(call, "filename"), "pt");
    thread_enter_safe(thread);
    int error = write_file(path);
    thread_leave_safe(thread);
    if ((errno = error)) {
        throw_new(thread, EXC_IO, "Cannot write the profile \"%s\": %m", path);
        return;
    }
    SCOPED_TEXT full_path = realpath(path, NULL);
    print_status(thread, call);
    fprintf(call->out, "Wrote %s\n", full_path ?: path);
}

COMMAND(write_perf_map, .name = "Compiler.perfmap",
        .help = "Write the names of compiled code for Linux's perf.", .impact = "Low") {
    if (!perf_map_write(thread))
        throw_new(thread, EXC_IO, "Cannot write /tmp/perf-%d.map: %m", getpid());
}
