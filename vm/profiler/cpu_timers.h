/* A timer for each of the VM's system threads, which sends it SIGPROF whenever it has used an interval of
 * processor time. Linux raises that as the thread returns to user mode, so no system call is interrupted. */
#pragma once

#include "vm/support/basics.h"

#include <signal.h>

/* For the calling system thread, whether or not the timers run. It must leave before it ends. */
void cpu_timers_join(void);
void cpu_timers_leave(void);

void cpu_timers_start(int64_t interval_nanoseconds);
void cpu_timers_stop(void);

/* The threads that the system has refused a timer since the start. */
uint32_t cpu_timers_refused(void);

/* How many intervals a SIGPROF stands for; 0 if it is not from these timers. */
uint32_t cpu_timer_ticks(const siginfo_t *info);
