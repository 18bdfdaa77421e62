/* Usage grows between collections, so the peak is now, or was at the start of one. */
#include "vm/heap/history.h"

#include "vm/heap/libgc.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"
#include "vm/thread/futex.h"
#include "vm/thread/safepoint.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

enum { KEPT_RECORDS = 64 };

static CollectionRecord recent[KEPT_RECORDS], last[COLLECTION_KIND_COUNT];
static _Atomic uint32_t length;
static _Atomic size_t peak_used, peak_committed;

static CollectionTotals totals[COLLECTION_KIND_COUNT];
static int64_t started_at;

void history_initialize(void) {
    started_at = totals[COLLECTION_MINOR].last_end = totals[COLLECTION_FULL].last_end =
        monotonic_nanoseconds();
}

CollectionTotals heap_collection_totals(CollectionKind kind) {
    return totals[kind];
}

/* The shape of HotSpot's lines, which log readers know. */
void history_log_pause(const char *title, const CollectionRecord *first, int64_t end) {
    static uint64_t pause_count;
    if (!flags.print_gc)
        return;
    HeapUsage usage = heap_usage();
    fprintf(vm_stdout(), "[%.3fs][info][gc] GC(%" PRIu64 ") Pause %s (%s) %zuM->%zuM(%zuM) %.3fms\n",
            (double)(end - started_at) / NANOSECONDS_PER_SECOND, pause_count++, title, first->cause,
            first->before.used >> 20, usage.used >> 20, usage.committed >> 20,
            (double)(end - first->start) / NANOSECONDS_PER_MILLISECOND);
    if (flags.time_heap_lock)
        fprintf(vm_stdout(), "[%.3fs][info][gc,lock] Held for %.3fms so far\n",
                (double)(end - started_at) / NANOSECONDS_PER_SECOND,
                (double)libgc_locked_nanoseconds() / NANOSECONDS_PER_MILLISECOND);
    fflush(vm_stdout());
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
