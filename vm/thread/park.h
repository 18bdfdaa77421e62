/* The permit behind LockSupport. */
#pragma once

#include "vm/thread/thread.h"

/* `time` is in milliseconds since the epoch if absolute, otherwise in nanoseconds with 0 for no limit. */
void thread_park(Thread *thread, bool is_absolute, int64_t time);

/* Takes a java.lang.Thread, which need not be running. */
void thread_unpark(Object *thread_object);
