#include "vm/object/out_of_memory_actions.h"

#include "vm/classlib_hooks.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/support/placeholders.h"
#include "vm/support/shell.h"
#include "vm/thread/safepoint.h"

#include <stdlib.h>
#include <unistd.h>

enum { EXIT_OUT_OF_MEMORY = 3 };

static _Thread_local bool is_exempt;

static void run_commands(Thread *thread, const char *message) {
    char *commands = placeholders_expand(flags.on_out_of_memory, "p");
    fprintf(vm_stdout(), "#\n# java.lang.OutOfMemoryError: %s\n#   Executing /bin/sh -c \"%s\"...\n", message,
            commands);
    fflush(stdout);
    thread_enter_safe(thread);
    if (!shell_run(commands))
        vm_warn("Could not run the commands of OnOutOfMemoryError: %m");
    thread_leave_safe(thread);
    free(commands);
}

static void act(Thread *thread, const char *message) {
    if (flags.dump_on_out_of_memory) {
        fprintf(vm_stdout(), "java.lang.OutOfMemoryError: %s\n", message);
        classlib_hooks.dump_heap(thread);
    }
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
        classlib_hooks.finish_files();
        _exit(EXIT_OUT_OF_MEMORY);
    }
}

/* Others that run out of memory wait, or their errors could end the program in the middle of the actions. */
void out_of_memory_act(Thread *thread, const char *message) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static bool has_acted;
    if (is_exempt)
        return;
    thread_lock_mutex(thread, &lock);
    if (!has_acted)
        act(thread, message);
    has_acted = true;
    pthread_mutex_unlock(&lock);
}

void out_of_memory_set_exempt(bool exempt) {
    is_exempt = exempt;
}
