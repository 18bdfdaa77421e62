/* What one thread can make another do at its next poll. Each takes a java.lang.Thread, stops the world, and
 * does nothing if that thread is not alive. */
#pragma once

#include "vm/thread/thread.h"

/* Also ends a sleep, wait or park. */
void thread_send_exception(Thread *thread, Object *target, Object *exception);

void thread_suspend(Thread *thread, Object *target);
void thread_resume(Thread *thread, Object *target);

/* The same for a caller that has stopped the world, or is the target. */
void thread_set_suspended(Thread *target, bool is_suspended);
