#include "vm/support/fault_guard.h"

#include "vm/support/clock.h"
#include "vm/support/thread_timer.h"

#include <setjmp.h>
#include <string.h>
#include <unistd.h>

typedef struct Guard {
    GuardedWork work;
    sigjmp_buf way_out;
    const char *volatile why;
} Guard;

static _Thread_local Guard *innermost;

const char *fault_guard_run(GuardedWork work) {
    Guard guard = {work}, *outer = innermost;
    /* The program cannot take this signal over through the class library. */
    TimerPlan plan = {gettid(), CLOCK_MONOTONIC, SIGSEGV, &guard,
                      (int64_t)work.seconds * NANOSECONDS_PER_SECOND};
    timer_t timer;
    bool has_timer = work.seconds > 0 && thread_timer_start(plan, &timer);
    if (sigsetjmp(guard.way_out, true) == 0) {
        innermost = &guard;
        work.run(work.context);
    }
    if (has_timer)
        timer_delete(timer);
    innermost = outer;
    return guard.why;
}

void fault_guard_abandon(const char *why) {
    if (!innermost)
        return;
    innermost->why = why;
    siglongjmp(innermost->way_out, 1);
}

/* A signal that someone sent is meant for the process, whichever thread gets it. */
static bool is_own_doing(const siginfo_t *info) {
    return info->si_code > 0 || (info->si_code == SI_TKILL && info->si_pid == getpid());
}

bool fault_guard_catch(int number, const siginfo_t *info, ucontext_t *registers) {
    if (!innermost)
        return false;
    if (is_from_timer(info, innermost))
        fault_guard_abandon("it took too long");
    if (!is_own_doing(info))
        return false;
    FaultVerdict verdict =
        innermost->work.judge ? innermost->work.judge(number, info, registers) : FAULT_ENDS_WORK;
    if (verdict == FAULT_ENDS_WORK)
        fault_guard_abandon(sigdescr_np(number));
    return verdict == FAULT_IS_MENDED;
}
