/* What -XX:+HeapDumpOnOutOfMemoryError, -XX:OnOutOfMemoryError, -XX:+CrashOnOutOfMemoryError and
 * -XX:+ExitOnOutOfMemoryError ask for. */
#pragma once

#include <stdbool.h>

typedef struct Thread Thread;

/* Acts, in that order, the first time that it is called. May stop at a safepoint, and may not return. */
void out_of_memory_act(Thread *thread, const char *message);

/* While the calling thread is exempt, its errors neither start the actions nor wait for them. That is for
 * work on behalf of a tool, for which the actions' commands may themselves be waiting. */
void out_of_memory_set_exempt(bool exempt);
