/* The signals of faults, and the end of a process that has crashed. A fault goes to the first of these that
 * wants it: a guard on the thread, the rescue of a truncated mapping, the handler that was there before the
 * VM, and the crash report. */
#pragma once

/* Once, when the flags are known. */
void crash_handlers_start(void);

/* Never returns if another thread has crashed, or the process could exit as if all were well. */
void crash_hold_exit(void);
