/* A request's heat is the work that its method has done in slower code, with the past fading away. */
#include "compiler/driver/queue.h"

#include "vm/support/clock.h"

#include <math.h>

enum {
    /* Work and cost are both in instructions. */
    CALL_WORK = 12,
    LONGEST_TYPICAL_PATH = 60,
    BACK_EDGE_WORK = 12,
    EXIT_WORK = 2000,
    FIXED_COST = 60,
};

#define HALF_LIFE (250.0 * NANOSECONDS_PER_MILLISECOND)
#define FIRST_HEAT 2000.0
#define STALE_HEAT (FIRST_HEAT / 16)

typedef struct QueueEntry {
    Request key;
    double work, heat, cost;
    bool is_taken;
} QueueEntry;

static double work_done(const RegisterCode *code) {
    Heat heat = profile_heat(code);
    double path = fmin(code->length / 2.0, LONGEST_TYPICAL_PATH);
    return heat.calls * (CALL_WORK + path) + (double)heat.back_edges * BACK_EDGE_WORK +
           (double)query_exit_count(code->method) * EXIT_WORK;
}

bool queue_has(Queue *queue, Request request) {
    return hmgeti(queue->entries, request) >= 0;
}

void queue_add(Queue *queue, Request request) {
    if (queue_has(queue, request))
        return;
    if (queue->waiting++ == 0)
        queue->measured_at = monotonic_nanoseconds();
    QueueEntry entry = {request, work_done(request.code), FIRST_HEAT, FIXED_COST + request.code->length};
    hmputs(queue->entries, entry);
}

static void drop(Queue *queue, const QueueEntry *entry) {
    queue->waiting--;
    queue_done(queue, entry->key);
}

static void measure(Queue *queue) {
    int64_t now = monotonic_nanoseconds();
    if (now - queue->measured_at < NANOSECONDS_PER_MILLISECOND)
        return;
    double kept = exp2((double)(queue->measured_at - now) / HALF_LIFE);
    queue->measured_at = now;
    for (ptrdiff_t i = hmlen(queue->entries); i-- > 0;) {
        QueueEntry *entry = &queue->entries[i];
        if (entry->is_taken)
            continue;
        double work = work_done(entry->key.code);
        entry->heat = entry->heat * kept + fmax(work - entry->work, 0);
        entry->work = work;
        if (entry->heat < STALE_HEAT && !queue->keeps_stale)
            drop(queue, entry);
    }
}

double queue_heat(Queue *queue) {
    measure(queue);
    double total = 0;
    for (ptrdiff_t i = 0; i < hmlen(queue->entries); i++)
        total += queue->entries[i].is_taken ? 0 : queue->entries[i].heat;
    return total;
}

bool queue_take(Queue *queue, Request *request) {
    measure(queue);
    QueueEntry *best = NULL;
    for (ptrdiff_t i = 0; i < hmlen(queue->entries); i++) {
        QueueEntry *entry = &queue->entries[i];
        if (!entry->is_taken && (!best || entry->heat * best->cost > best->heat * entry->cost))
            best = entry;
    }
    if (!best)
        return false;
    best->is_taken = true;
    queue->waiting--;
    *request = best->key;
    return true;
}

void queue_done(Queue *queue, Request request) {
    (void)hmdel(queue->entries, request);
}

/* A compile has pinned the class of a request that is taken. */
void queue_drop_unloading(Queue *queue) {
    for (ptrdiff_t i = hmlen(queue->entries); i-- > 0;) {
        if (query_is_unloading(queue->entries[i].key.code->method))
            drop(queue, &queue->entries[i]);
    }
}
