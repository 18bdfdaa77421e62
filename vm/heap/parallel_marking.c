/* Each marker works on a private stack, and gives up its older half when it sees that another is waiting.
 * The helper threads start when they are first wanted, and sleep between collections. */
#include "vm/heap/parallel_marking.h"

#include "vm/heap/moving.h"
#include "vm/profiler/cpu_timers.h"
#include "vm/support/clock.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/thread/processors.h"

#include <pthread.h>
#include <string.h>
#include <sys/param.h>

/* Waking a helper costs about as much as TASKS_ALONE. */
enum { TASKS_ALONE = 16384, TASKS_BETWEEN_OFFERS = 2048, MAX_MARKERS = 16 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static Tracer *shared; /* NULL between collections. */
static int64_t shared_deadline;
static int working_count;
static _Atomic int waiting_count;
static Destinations destinations[MAX_MARKERS]; /* The first is for the thread that collects. */
static int marker_count = 1;

static void move_oldest_tasks(Tracer *from, Tracer *to, size_t count) {
    memcpy(arraddnptr(to->stack, count), from->stack, count * sizeof *from->stack);
    arrdeln(from->stack, 0, count);
}

static bool is_overdue(void) {
    return shared_deadline != NO_TIME_LIMIT && monotonic_nanoseconds() > shared_deadline;
}

static bool has_work(void) {
    return shared && arrlen(shared->stack) > 0 && !is_overdue();
}

static void offer_work(Tracer *tracer) {
    pthread_mutex_lock(&lock);
    if (arrlen(shared->stack) == 0) {
        move_oldest_tasks(tracer, shared, arrlenu(tracer->stack) / 2);
        pthread_cond_broadcast(&changed);
    }
    pthread_mutex_unlock(&lock);
}

/* Takes a share of the work and does it. Needs the lock, and drops it meanwhile. */
static void take_turn(Destinations *own) {
    Tracer tracer = {.mode = shared->mode,
                     .colour = shared->colour,
                     .soft_idle_limit = shared->soft_idle_limit,
                     .destinations = own};
    move_oldest_tasks(shared, &tracer, (arrlenu(shared->stack) + 1) / 2);
    working_count++;
    pthread_mutex_unlock(&lock);
    while (!tracer_run(&tracer, TASKS_BETWEEN_OFFERS) && !is_overdue()) {
        if (waiting_count > 0 && arrlen(tracer.stack) > 1)
            offer_work(&tracer);
    }
    pthread_mutex_lock(&lock);
    tracer_merge(shared, &tracer);
    if (--working_count == 0)
        pthread_cond_broadcast(&changed);
}

static void await_change(void) {
    waiting_count++;
    pthread_cond_wait(&changed, &lock);
    waiting_count--;
}

static void *help(void *own_destinations) {
    pthread_setname_np(pthread_self(), "Lungo Marker");
    cpu_timers_join();
    pthread_mutex_lock(&lock);
    for (;;) {
        if (has_work())
            take_turn(own_destinations);
        else
            await_change();
    }
}

/* A helper that cannot be started is simply not there. */
static void start_helpers(void) {
    int64_t wanted = flags.parallel_gc_threads > 0 ? flags.parallel_gc_threads : processor_count();
    marker_count = (int)MIN(wanted, MAX_MARKERS);
    pthread_t id;
    for (int i = 1; i < marker_count; i++)
        pthread_create(&id, NULL, help, &destinations[i]);
}

bool mark_in_parallel(Tracer *tracer, int64_t deadline) {
    tracer->destinations = &destinations[0];
    if (tracer_run(tracer, TASKS_ALONE))
        return true;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_helpers);
    pthread_mutex_lock(&lock);
    shared = tracer;
    shared_deadline = deadline;
    pthread_cond_broadcast(&changed);
    for (;;) {
        if (has_work())
            take_turn(tracer->destinations);
        else if (working_count > 0)
            await_change();
        else
            break;
    }
    shared = NULL;
    pthread_mutex_unlock(&lock);
    return arrlen(tracer->stack) == 0;
}

void markers_close_destinations(void) {
    for (int i = 0; i < marker_count; i++)
        destinations_close(&destinations[i]);
}
