#include "vm/profiler/cpu_timers.h"

#include "vm/support/thread_timer.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <unistd.h>

typedef struct TimedThread {
    LIST_ENTRY(TimedThread) links;
    pid_t id;
    clockid_t clock;
    timer_t timer;
    bool has_timer;
} TimedThread;

static _Thread_local TimedThread own;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, TimedThread) members;
static int64_t interval; /* 0 while the timers are stopped. */
static _Atomic uint32_t refused_count;

/* The first tick comes at a random point, so a thread that ends within an interval has its fair chance. */
static void start_timer(TimedThread *member) {
    static unsigned short seed[3];
    int64_t first = 1 + (int64_t)(erand48(seed) * (double)interval);
    TimerPlan plan = {member->id, member->clock, SIGPROF, &members, first, interval};
    member->has_timer = thread_timer_start(plan, &member->timer);
    refused_count += !member->has_timer;
}

static void stop_timer(TimedThread *member) {
    if (member->has_timer)
        timer_delete(member->timer);
    member->has_timer = false;
}

void cpu_timers_join(void) {
    own.id = gettid();
    pthread_getcpuclockid(pthread_self(), &own.clock);
    pthread_mutex_lock(&lock);
    LIST_INSERT_HEAD(&members, &own, links);
    if (interval)
        start_timer(&own);
    pthread_mutex_unlock(&lock);
}

void cpu_timers_leave(void) {
    pthread_mutex_lock(&lock);
    stop_timer(&own);
    LIST_REMOVE(&own, links);
    pthread_mutex_unlock(&lock);
}

static void change_all(int64_t new_interval, void (*change)(TimedThread *member)) {
    pthread_mutex_lock(&lock);
    interval = new_interval;
    for (TimedThread *member = LIST_FIRST(&members); member; member = LIST_NEXT(member, links))
        change(member);
    pthread_mutex_unlock(&lock);
}

void cpu_timers_start(int64_t interval_nanoseconds) {
    refused_count = 0;
    change_all(interval_nanoseconds, start_timer);
}

void cpu_timers_stop(void) {
    change_all(0, stop_timer);
}

uint32_t cpu_timers_refused(void) {
    return refused_count;
}

uint32_t cpu_timer_ticks(const siginfo_t *info) {
    return is_from_timer(info, &members) ? 1 + (uint32_t)info->si_overrun : 0;
}
