/* Accesses to a mapped file beyond its end, as after it was truncated. In the Java state such an access goes
 * on with a page of zeros, and InternalError follows when the builtin ends or at the next poll. */
#pragma once

#include "vm/thread/thread.h"

#include <signal.h>

/* For the handler of faults. Returns whether this was such an access, which may now be repeated. */
bool mapping_fault_survive(int number, const siginfo_t *info);

static inline bool thread_has_faulted(const Thread *thread) {
    return atomic_load_explicit(&thread->has_faulted, memory_order_relaxed);
}

/* Puts the files' pages back. A thread that has faulted does so before it leaves the Java state, since the
 * file may be unmapped while it is away. */
void mapping_faults_undo(void);

/* For a thread that has faulted. */
void throw_mapping_fault(Thread *thread);
