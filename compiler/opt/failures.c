#include "compiler/opt/failures.h"

#include "vm/support/fatal.h"
#include "vm/support/fault_guard.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIGNAL_STACK_SIZE = 256 << 10 };

static const char *input_path;

static void end_with(const char *message) {
    fflush(stdout);
    fprintf(stderr, "lungo-opt: %s: %s\n", input_path, message);
    _exit(EXIT_FAILURE);
}

/* The verifier checks a graph's form, but cannot tell whether made-up facts in IR text make sense. */
static void on_fault(int number, siginfo_t *info, void *registers) {
    if (fault_guard_catch(number, info, registers))
        return;
    char message[128];
    snprintf(message, sizeof message, "the compiler or a plugin failed on this input (%s)",
             sigdescr_np(number));
    end_with(message);
}

void failures_report_for(const char *path) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};
    static char signal_stack[SIGNAL_STACK_SIZE];
    input_path = path;
    fatal_hook = end_with;
    sigaltstack(&(stack_t){signal_stack, .ss_size = sizeof signal_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigaction(faults[i], &action, NULL);
}

void require_success(const char *failure) {
    if (failure)
        fatal("%s", failure);
}
