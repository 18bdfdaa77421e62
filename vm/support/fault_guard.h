/* Running work that may fault, abort or hang, and going on without it. Abandoned work is left by a longjmp:
 * what it had allocated is lost, and what it had locked stays locked. It never has a Java frame. */
#pragma once

#include "vm/support/basics.h"

#include <signal.h>

typedef enum FaultVerdict { FAULT_ENDS_WORK, FAULT_IS_MENDED, FAULT_IS_FATAL } FaultVerdict;

typedef struct GuardedWork {
    void (*run)(void *context);
    void *context;
    int seconds; /* The time that it may take; 0 is no limit. */
    /* Called in the signal handler. Without one, every fault ends the work. */
    FaultVerdict (*judge)(int number, const siginfo_t *info, ucontext_t *registers);
} GuardedWork;

/* Returns NULL, or why the work was abandoned. */
const char *fault_guard_run(GuardedWork work);

/* Leaves the calling thread's innermost guarded work. Returns only if there is none. */
void fault_guard_abandon(const char *why);

/* For the handler of faults. Returns true if the fault is mended, and false if it is not a guard's. */
bool fault_guard_catch(int number, const siginfo_t *info, ucontext_t *registers);
