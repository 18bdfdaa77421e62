/* Finding deadlocks, with the world stopped. */
#pragma once

#include "vm/thread/thread.h"

/* Each member waits for a lock of the next, and the last for one of the first. */
typedef void DeadlockVisitor(const Thread *const *members, size_t count, void *context);

/* Returns how many there are. */
size_t deadlocks_for_each(bool only_monitors, DeadlockVisitor *visit, void *context);
