/* Each marker works on a private stack, and gives up its older half when it sees that another is waiting.
 * Nothing goes on libgc's mark stack, which would start the marking again if it overflowed. */
#include "vm/heap/parallel_marking.h"

#include "vm/support/containers.h"

#include <pthread.h>
#include <string.h>

enum { TASKS_BETWEEN_OFFERS = 2048 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static Tracer *shared;
static int working_count;
static atomic_bool work_is_wanted;

void parallel_marking_begin(Tracer *tracer) {
    shared = tracer;
    work_is_wanted = false;
}

static void move_oldest_tasks(Tracer *from, Tracer *to, size_t count) {
    memcpy(arraddnptr(to->stack, count), from->stack, count * sizeof *from->stack);
    arrdeln(from->stack, 0, count);
}

static void offer_work(Tracer *tracer) {
    pthread_mutex_lock(&lock);
    work_is_wanted = false;
    move_oldest_tasks(tracer, shared, arrlenu(tracer->stack) / 2);
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

/* Needs the lock. Returns false when marking is complete. */
static bool take_work(Tracer *tracer) {
    while (arrlen(shared->stack) == 0) {
        if (working_count == 0)
            return false;
        work_is_wanted = true;
        pthread_cond_wait(&changed, &lock);
    }
    move_oldest_tasks(shared, tracer, (arrlenu(shared->stack) + 1) / 2);
    return true;
}

static void work(Tracer *tracer) {
    while (!tracer_run(tracer, TASKS_BETWEEN_OFFERS)) {
        if (work_is_wanted && arrlen(tracer->stack) > 1)
            offer_work(tracer);
    }
}

void parallel_marking_join(void) {
    Tracer tracer = {0};
    pthread_mutex_lock(&lock);
    while (take_work(&tracer)) {
        working_count++;
        pthread_mutex_unlock(&lock);
        work(&tracer);
        pthread_mutex_lock(&lock);
        working_count--;
    }
    shared->marked_bytes += tracer.marked_bytes;
    for (ptrdiff_t i = 0; i < arrlen(tracer.references); i++)
        arrput(shared->references, tracer.references[i]);
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
    tracer_free(&tracer);
}
