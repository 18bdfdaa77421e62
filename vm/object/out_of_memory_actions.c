#include "vm/object/out_of_memory_actions.h"

#include "vm/classlib_hooks.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/thread/safepoint.h"

#include <stdlib.h>
#include <unistd.h>

enum { EXIT_OUT_OF_MEMORY = 3 };

/* %p stands for the process's id, and %% for %. Released with free(). */
static char *with_process_id(const char *commands) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        fatal("out of native memory for the commands of OnOutOfMemoryError");
    for (const char *at = commands; *at; at++) {
        if (at[0] == '%' && at[1] == 'p') {
            fprintf(out, "%d", getpid());
            at++;
        } else {
            fputc(*at, out);
            at += at[0] == '%' && at[1] == '%';
        }
    }
    fclose(out);
    return text;
}

static void run_commands(Thread *thread, const char *message) {
    char *commands = with_process_id(flags.on_out_of_memory);
    fprintf(vm_stdout(), "#\n# java.lang.OutOfMemoryError: %s\n#   Executing /bin/sh -c \"%s\"...\n", message,
            commands);
    fflush(stdout);
    thread_enter_safe(thread);
    int status = system(commands); // NOLINT(bugprone-command-processor): the flag's value is shell text.
    thread_leave_safe(thread);
    if (status < 0)
        vm_warn("Could not run the commands of OnOutOfMemoryError: %m");
    free(commands);
}

void out_of_memory_act(Thread *thread, const char *message) {
    static atomic_flag has_acted = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&has_acted))
        return;
    if (flags.on_out_of_memory && *flags.on_out_of_memory)
        run_commands(thread, message);
    if (flags.crash_on_out_of_memory) {
        fprintf(vm_stdout(), "Aborting due to java.lang.OutOfMemoryError: %s\n", message);
        classlib_hooks.print_stack(thread);
        fatal("OutOfMemory encountered: %s", message);
    }
    if (flags.exit_on_out_of_memory) {
        fprintf(vm_stdout(), "Terminating due to java.lang.OutOfMemoryError: %s\n", message);
        fflush(stdout);
        _exit(EXIT_OUT_OF_MEMORY);
    }
}
