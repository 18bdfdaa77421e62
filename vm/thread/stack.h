/* The two stacks of a thread, and their limits. */
#pragma once

#include "vm/thread/thread.h"

/* The native stack that a system thread needs to run Java code under an -Xss of `java_size` bytes. */
size_t stack_native_size(size_t java_size);

/* Likewise, the whole mapping of the interpreter's stack. */
size_t stack_interpreter_size(size_t java_size);

/* These set a thread's bounds, for memory of those sizes. */
void stack_set_native(Thread *thread, void *bottom, size_t size);
void stack_set_interpreter(Thread *thread, char *start, size_t java_size);

/* The -Xss in bytes for a thread that asks for `requested`, which is 0 for the default. */
size_t stack_java_size(size_t requested);

uintptr_t stack_bottom(const Thread *thread); /* Of the native one. */

/* Finds the bounds of the calling system thread's stack. */
void stack_adopt_native(Thread *thread);

MUST_CHECK bool stack_map_interpreter(Thread *thread, size_t java_size);
void stack_unmap_interpreter(Thread *thread);

/* Between these two, the calling system thread has an alternate stack for signals: its own, if it had one. */
void stack_lend_to_signals(const Thread *thread);
void stack_take_from_signals(const Thread *thread);

/* Mapped beyond interpreter_stack_end. A compiled frame that StackOverflowError passes may have to become
 * interpreter frames, to run its handlers and release its monitors, just when that stack is full. */
enum { ROOM_TO_DEOPTIMIZE = 1 << 20 };
