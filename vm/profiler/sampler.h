/* Turning the ticks of the processor-time timers into stacks in the call tree. Each thread records its own.
 * It does so in the signal handler wherever its stack can be walked: in compiled code, and in native code.
 * In the interpreter and the VM's C code it notes the address, and walks its stack at its next poll. */
#pragma once

#include "vm/thread/thread.h"

/* One thread at a time calls these, in turn. Starting clears the call tree. */
void sampler_start(int64_t interval_nanoseconds);
void sampler_stop(void);

/* For a thread in the Java state that has found its poll armed. */
void sampler_take_deferred(const Thread *thread);
