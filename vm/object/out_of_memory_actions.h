/* What -XX:+HeapDumpOnOutOfMemoryError, -XX:OnOutOfMemoryError, -XX:+CrashOnOutOfMemoryError and
 * -XX:+ExitOnOutOfMemoryError ask for. */
#pragma once

typedef struct Thread Thread;

/* Acts, in that order, the first time that it is called. May stop at a safepoint, and may not return. */
void out_of_memory_act(Thread *thread, const char *message);
