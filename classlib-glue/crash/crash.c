/* A crashed thread may hold malloc's lock, or stdio's. So all that the report needs is made ready at the
 * start.
 */
#include "classlib-glue/crash/crash.h"

#include "classlib-glue/attach/listener.h"
#include "classlib-glue/counters/counter_file.h"
#include "classlib-glue/crash/crash_report.h"
#include "vm/code/code_region.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/fault_guard.h"
#include "vm/support/flags.h"
#include "vm/support/placeholders.h"
#include "vm/support/shell.h"
#include "vm/support/signal_chain.h"
#include "vm/thread/mapping_faults.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SECONDS_FOR_STEP = 10, EXIT_BY_SIGNAL = 128 };

static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};

static _Atomic pid_t first_crashed; /* A system thread's id. */
static char *chosen_path, *commands;
static FILE *out; /* Writes to out_file. */
static int out_file;

static ssize_t write_out(void *unused, const char *bytes, size_t count) {
    return TEMP_FAILURE_RETRY(write(out_file, bytes, count));
}

/* A file that the VM names is always a new one, so a link that another user has left leads nowhere. */
static int create_in(const char *folder, char *path) {
    if (snprintf(path, PATH_MAX, "%s/hs_err_pid%d.log", strcmp(folder, "/") ? folder : "", getpid()) >=
        PATH_MAX)
        return -1;
    unlink(path);
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

/* A link, a pipe or a device is only appended to: /dev/stderr may lead to the program's own log. */
static int open_chosen(char *path) {
    snprintf(path, PATH_MAX, "%s", chosen_path);
    struct stat status;
    bool replaces = lstat(path, &status) != 0 || S_ISREG(status.st_mode);
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (replaces ? O_TRUNC | O_NOFOLLOW : O_APPEND),
                    S_IRUSR | S_IWUSR);
    if (file >= 0 && replaces)
        fchmod(file, S_IRUSR | S_IWUSR);
    return file;
}

static int open_report(char *path) {
    static char folder[PATH_MAX];
    int file = chosen_path ? open_chosen(path) : -1;
    if (file < 0 && getcwd(folder, sizeof folder))
        file = create_in(folder, path);
    return file < 0 ? create_in("/tmp", path) : file;
}

/* Two descriptors for one file would write over each other's text. */
static bool is_standard_error(int file) {
    struct stat one, other;
    return file != STDERR_FILENO && fstat(file, &one) == 0 && fstat(STDERR_FILENO, &other) == 0 &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

static void write_report(const Crash *crash) {
    static char path[PATH_MAX];
    bool is_for_terminal = flags.error_file_to_stdout || flags.error_file_to_stderr;
    int file = is_for_terminal ? -1 : open_report(path);
    out_file = flags.error_file_to_stdout ? STDOUT_FILENO : STDERR_FILENO;
    if (file >= 0 && !is_standard_error(file)) {
        /* First the file, since a terminal or a pipe may block. */
        out_file = file;
        crash_print_report(crash, out);
        close(file);
        out_file = STDERR_FILENO;
        crash_print_summary(crash, path, out);
    } else {
        crash_print_report(crash, out);
    }
}

static void run_commands(void) {
    fprintf(out, "#   Executing /bin/sh -c \"%s\" ...\n", commands);
    if (!shell_run(commands))
        fprintf(out, "#   That failed: %s\n", strerrordesc_np(errno));
}

/* A library's handler that chains to ours has its signal blocked. */
static void let_only_faults_in(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(fault_signals); i++)
        sigaddset(&signals, fault_signals[i]);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

static void remove_files_for_tools(void *unused) {
    attach_stop();
    counter_file_stop();
}

void crash_hold_exit(void) {
    while (first_crashed && first_crashed != gettid())
        pause();
}

/* Only the first crash of the process is reported. Returns whether this is it. */
static bool report_if_first(const Crash *crash) {
    if (!atomic_compare_exchange_strong(&first_crashed, &(pid_t){0}, gettid())) {
        crash_hold_exit();
        return false;
    }
    let_only_faults_in();
    write_report(crash);
    if (commands && *commands)
        run_commands();
    fault_guard_run((GuardedWork){remove_files_for_tools, .seconds = SECONDS_FOR_STEP});
    if (flags.dumps_core)
        code_region_trim_core();
    else
        prctl(PR_SET_DUMPABLE, 0);
    return true;
}

static void report_fatal_error(const char *message) {
    if (first_crashed == gettid())
        fault_guard_abandon("the VM's data is damaged");
    report_if_first(&(Crash){.message = message});
}

static void tell_embedder(void *unused) {
    vm_announce_failure();
}

/* The first process of a container is immune to the signals that it raises. */
static _Noreturn void die_by(int number) {
    signal_give_up(number);
    raise(number);
    _exit(EXIT_BY_SIGNAL + number);
}

static void handle_fault(int number, siginfo_t *info, void *context) {
    int interrupted_errno = errno;
    if (fault_guard_catch(number, info, context) || mapping_fault_survive(number, info) ||
        signal_pass_on(number, info, context)) {
        errno = interrupted_errno;
        return;
    }
    if (report_if_first(&(Crash){number, info, context}))
        fault_guard_run((GuardedWork){tell_embedder, .seconds = SECONDS_FOR_STEP});
    die_by(number);
}

void crash_handlers_start(void) {
    static char line[BUFSIZ];
    out = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_out});
    if (!out)
        fatal_at_start("There is no memory for the stream of crash reports");
    setvbuf(out, line, _IOLBF, sizeof line);
    chosen_path = flags.error_file ? placeholders_expand(flags.error_file, "p") : NULL;
    commands = flags.on_error ? placeholders_expand(flags.on_error, "p") : NULL;
    fatal_hook = report_fatal_error;
    signals_take_and_keep(fault_signals, COUNT_OF(fault_signals), handle_fault, SA_NODEFER);
}
