/* Structured locking (JVMS 2.11.10) enforced at run time, for the methods in which lock_nesting.h cannot
 * prove it. They stay interpreted, and their thread lists each monitor that one of their frames holds. */
#pragma once

#include "vm/code/frame.h"
#include "vm/object/object.h"

void counted_lock_enter(Thread *thread, const Frame *frame, Object *object);

/* Returns false with IllegalMonitorStateException pending unless the frame holds the monitor. */
MUST_CHECK bool counted_lock_exit(Thread *thread, const Frame *frame, Object *object);

/* Releases what a frame that is ending still holds, and then throws IllegalMonitorStateException. */
void counted_locks_end_frame(Thread *thread, const Frame *frame);

/* The frame's monitors, newest first, as an stb_ds array. */
Object **counted_locks_of(const Thread *thread, const Frame *frame);
