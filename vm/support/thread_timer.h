/* Timers that signal one thread. */
#pragma once

#include "vm/support/basics.h"

#include <signal.h>
#include <time.h>

typedef struct TimerPlan {
    pid_t system_thread;
    clockid_t clock;
    int signal;
    const void *tag;
    int64_t first, interval; /* In nanoseconds. With no interval it goes off once. */
} TimerPlan;

/* Returns false with errno set if the system has no room for it. It ends with timer_delete. */
MUST_CHECK bool thread_timer_start(TimerPlan plan, timer_t *timer);

static inline bool is_from_timer(const siginfo_t *info, const void *tag) {
    return info->si_code == SI_TIMER && info->si_value.sival_ptr == tag;
}
