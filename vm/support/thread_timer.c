#include "vm/support/thread_timer.h"

#include "vm/support/clock.h"

static struct timespec as_timespec(int64_t nanoseconds) {
    return (struct timespec){nanoseconds / NANOSECONDS_PER_SECOND, nanoseconds % NANOSECONDS_PER_SECOND};
}

bool thread_timer_start(TimerPlan plan, timer_t *timer) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = plan.signal,
                             .sigev_value.sival_ptr = (void *)plan.tag,
                             ._sigev_un._tid = plan.system_thread};
    if (timer_create(plan.clock, &event, timer) != 0)
        return false;
    timer_settime(*timer, 0, &(struct itimerspec){as_timespec(plan.interval), as_timespec(plan.first)}, NULL);
    return true;
}
