#include "vm/heap/gc_log.h"

#include "vm/heap/collection.h"
#include "vm/heap/heap_limits.h"
#include "vm/heap/libgc.h"
#include "vm/heap/nursery.h"
#include "vm/link/class_memory.h"
#include "vm/support/clock.h"
#include "vm/support/flags.h"
#include "vm/support/log/log.h"

#include <inttypes.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

static uint64_t pause_number;

/* As they were when the pause began. */
static struct {
    size_t young, old, metadata;
    bool has_times;
    struct rusage times;
} before;

#define log_pause(topic, format, ...) log_info(topic, "GC(%" PRIu64 ") " format, pause_number, __VA_ARGS__)

void gc_log_limits(void) {
    SizingGoals goals = heap_sizing.goals;
    log_info(TOPIC_GC, "Using Lungo");
    log_info(TOPIC_GC_INIT, "CPUs: %ld total, %d available", sysconf(_SC_NPROCESSORS_CONF),
             goals.processor_count);
    log_info(TOPIC_GC_INIT, "Memory: %zuM", heap_limits_memory() >> 20);
    log_info(TOPIC_GC_INIT, "Heap Initial Capacity: %zuM", heap_usage().committed >> 20);
    log_info(TOPIC_GC_INIT, "Heap Max Capacity: %zuM", goals.limit >> 20);
    log_info(TOPIC_GC_INIT, "Pause Goal: %" PRId64 "ms",
             goals.pause_nanoseconds / NANOSECONDS_PER_MILLISECOND);
}

void gc_log_pause_start(const CollectionRecord *first) {
    log_pause(TOPIC_GC_START, "Pause %s (%s)", first->kind == COLLECTION_FULL ? "Full" : "Young",
              first->cause);
    before.young = nursery_bytes();
    before.old = heap_sizing.old_bytes;
    before.metadata = metadata_usage().used;
    before.has_times = log_is_on(TOPIC_GC_CPU, LEVEL_INFO) && getrusage(RUSAGE_SELF, &before.times) == 0;
}

static double seconds_between(struct timeval start, struct timeval end) {
    return (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_usec - start.tv_usec) / 1e6;
}

void gc_log_pause_end(const CollectionRecord *first, const char *title, int64_t end) {
    double nanoseconds = (double)(end - first->start);
    log_pause(TOPIC_GC_HEAP, "Young: %zuK->%zuK(%zuK)", before.young >> 10, nursery_bytes() >> 10,
              heap_sizing.young_budget >> 10);
    log_pause(TOPIC_GC_HEAP, "Old: %zuK->%zuK", before.old >> 10, heap_sizing.old_bytes >> 10);
    log_pause(TOPIC_GC_METASPACE, "Metaspace: %zuK->%zuK", before.metadata >> 10,
              metadata_usage().used >> 10);
    log_pause(TOPIC_GC, "Pause %s (%s) %zuM->%zuM(%zuM) %.3fms", title, first->cause,
              first->before.used >> 20, heap_usage().used >> 20, heap_usage().committed >> 20,
              nanoseconds / NANOSECONDS_PER_MILLISECOND);
    struct rusage times;
    if (before.has_times && getrusage(RUSAGE_SELF, &times) == 0)
        log_pause(TOPIC_GC_CPU, "User=%.2fs Sys=%.2fs Real=%.2fs",
                  seconds_between(before.times.ru_utime, times.ru_utime),
                  seconds_between(before.times.ru_stime, times.ru_stime),
                  nanoseconds / NANOSECONDS_PER_SECOND);
    if (flags.time_heap_lock)
        log_pause(TOPIC_GC, "Heap lock: Held for %.3fms so far",
                  (double)libgc_locked_nanoseconds() / NANOSECONDS_PER_MILLISECOND);
    pause_number++;
}
