/* Starting the class library, and ending the process. */
#pragma once

#include "vm/thread/thread.h"

/* Starts the VM as the options ask, and returns the main thread in the Java state. Ends the process with a
 * message if that fails. */
Thread *boot(void);

/* When boot began. */
typedef struct BootStart {
    int64_t epoch_milliseconds, monotonic_nanoseconds;
} BootStart;

BootStart boot_start(void);

/* From then until a time given by monotonic_nanoseconds. */
int64_t uptime_milliseconds(int64_t time);

/* Runs the program's shutdown hooks, unless they have run. */
void boot_run_shutdown_hooks(Thread *thread);

/* The part of boot_prepare_exit that waits for neither the compiler nor a safepoint. */
void boot_finish_files(void);

/* Stops what must not be running when the process exits. The caller is safe. */
void boot_prepare_exit(void);
