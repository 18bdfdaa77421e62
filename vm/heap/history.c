/* Usage grows between collections, so the peak is now, or was at the start of one. */
#include "vm/heap/history.h"

#include "vm/thread/futex.h"
#include "vm/thread/safepoint.h"

#include <sys/param.h>

enum { KEPT_RECORDS = 64 };

static CollectionRecord recent[KEPT_RECORDS], last[COLLECTION_KIND_COUNT];
static _Atomic uint32_t length;
static _Atomic size_t peak_used, peak_committed;

static CollectionTotals totals[COLLECTION_KIND_COUNT];

void history_initialize(void) {
    totals[COLLECTION_MINOR].last_end = totals[COLLECTION_FULL].last_end = monotonic_nanoseconds();
}

CollectionTotals heap_collection_totals(CollectionKind kind) {
    return totals[kind];
}

void history_add(CollectionRecord *record) {
    CollectionTotals *total = &totals[record->kind];
    record->number = total->count + 1;
    *total = (CollectionTotals){record->number, total->nanoseconds + (uint64_t)(record->end - record->start),
                                record->end};
    recent[length % KEPT_RECORDS] = last[record->kind] = *record;
    peak_used = MAX(peak_used, record->before.used);
    peak_committed = MAX(peak_committed, record->before.committed);
    length++;
    futex_wake_all(&length);
}

CollectionRecord history_last(CollectionKind kind) {
    return last[kind];
}

uint32_t history_length(void) {
    return length;
}

CollectionRecord history_await_next(Thread *thread, uint32_t *position) {
    thread_enter_safe(thread);
    while (length == *position)
        futex_wait(&length, *position, NO_DEADLINE);
    thread_leave_safe(thread);
    if (length - *position > KEPT_RECORDS)
        *position = length - KEPT_RECORDS;
    return recent[(*position)++ % KEPT_RECORDS];
}

HeapUsage heap_peak_usage(void) {
    HeapUsage usage = heap_usage();
    usage.used = MAX(usage.used, peak_used);
    usage.committed = MAX(MAX(usage.committed, peak_committed), usage.used);
    return usage;
}

void heap_reset_peak_usage(void) {
    peak_used = peak_committed = 0;
}
