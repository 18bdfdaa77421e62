/* A minor collection marks young objects from the roots and the dirty cards, on the calling thread.
 * A full one is libgc's: it clears all marks, runs the tracer on its markers and frees the dead blocks. */
#include "vm/heap/collection.h"

#include "vm/heap/handles.h"
#include "vm/heap/history.h"
#include "vm/heap/libgc.h"
#include "vm/heap/nursery.h"
#include "vm/heap/parallel_marking.h"
#include "vm/heap/references.h"
#include "vm/heap/roots.h"
#include "vm/heap/verify.h"
#include "vm/link/class_memory.h"
#include "vm/link/unloading.h"
#include "vm/object/intern.h"
#include "vm/support/clock.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"
#include "vm/support/table_storage.h"
#include "vm/thread/thread.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

/* Below this, waking the marker threads costs about what they save. */
enum { PARALLEL_OLD_BYTES = 8 << 20 };

Sizing heap_sizing;

static Tracer tracer;
static CollectionTotals totals[COLLECTION_KIND_COUNT];
static int64_t heap_start, marking_end;

void collections_initialize(void) {
    heap_sizing = sizing_start(flags.initial_heap_size, flags.max_heap_size);
    heap_start = totals[COLLECTION_MINOR].last_end = totals[COLLECTION_FULL].last_end =
        monotonic_nanoseconds();
}

CollectionTotals heap_collection_totals(CollectionKind kind) {
    return totals[kind];
}

static void drop_free_lists(Thread *thread, void *context) {
    if (thread->carrier)
        thread->carrier->free_lists = (FreeLists){0};
}

static CollectionRecord begin(CollectionKind kind, const char *cause, int64_t soft_idle_milliseconds) {
    CollectionRecord collection = {kind, totals[kind].count + 1, cause, monotonic_nanoseconds(),
                                   .before = heap_usage()};
    threads_for_each(drop_free_lists, NULL);
    references_begin(soft_idle_milliseconds);
    tracer = (Tracer){.young_only = kind == COLLECTION_MINOR};
    roots_gather(&tracer);
    return collection;
}

/* Weak handles and interned strings outlast finalization, as phantom references do. */
static void settle_weak_holders(void) {
    references_settle(&tracer);
    weak_handles_clear_dead();
    interned_strings_drop_dead(tracer.young_only);
    marking_end = monotonic_nanoseconds();
}

static void settle_and_unload(void) {
    classes_mark_held(&tracer);
    settle_weak_holders();
    classes_unload_dead();
}

/* The shape of HotSpot's -Xlog:gc, which log readers know. */
static void print_collection(const CollectionRecord *collection) {
    HeapUsage usage = collection->after;
    int64_t end = collection->end;
    fprintf(vm_stdout(), "[%.3fs][info][gc] GC(%" PRIu64 ") Pause %s (%s) %zuM->%zuM(%zuM) %.3fms\n",
            (double)(end - heap_start) / NANOSECONDS_PER_SECOND,
            totals[COLLECTION_MINOR].count + totals[COLLECTION_FULL].count,
            collection->kind == COLLECTION_MINOR ? "Young" : "Full", collection->cause,
            collection->before.used >> 20, usage.used >> 20, usage.committed >> 20,
            (double)(end - collection->start) / NANOSECONDS_PER_MILLISECOND);
    fflush(stdout);
}

static void finish(CollectionRecord *collection) {
    tracer_free(&tracer);
    table_storage_free_outgrown();
    CollectionTotals *total = &totals[collection->kind];
    int64_t end = monotonic_nanoseconds();
    int64_t pause = end - collection->start, marking = marking_end - collection->start;
    if (collection->kind == COLLECTION_MINOR) {
        int64_t previous_end = MAX(total->last_end, totals[COLLECTION_FULL].last_end);
        sizing_after_minor(&heap_sizing, tracer.marked_bytes, (Pace){marking, end - previous_end});
    } else {
        sizing_after_full(&heap_sizing, tracer.marked_bytes, (Pace){marking, end - total->last_end});
    }
    collection->end = end;
    collection->after = heap_usage();
    collection->marked_bytes = tracer.marked_bytes;
    history_add(collection);
    if (flags.print_gc)
        print_collection(collection);
    *total = (CollectionTotals){total->count + 1, total->nanoseconds + (uint64_t)pause, end};
    if (flags.verify_heap)
        verify_marks();
}

void collect_minor(const char *cause) {
    CollectionRecord collection = begin(COLLECTION_MINOR, cause, KEEP_ALL_SOFT_REFERENCES);
    cards_gather(&tracer);
    tracer_finish(&tracer);
    settle_weak_holders();
    nursery_recycle();
    finish(&collection);
}

void collect_full(const char *cause, bool clear_soft_references) {
    int64_t idle =
        clear_soft_references ? KEEP_NO_SOFT_REFERENCE : sizing_soft_idle_milliseconds(&heap_sizing);
    CollectionRecord collection = begin(COLLECTION_FULL, cause, idle);
    nursery_release();
    parallel_marking_begin(&tracer);
    libgc_collect(&(FullCollection){.mark = parallel_marking_join,
                                    .after_marking = settle_and_unload,
                                    .in_parallel = heap_sizing.old_bytes > PARALLEL_OLD_BYTES});
    cards_clean();
    finish(&collection);
    metadata_plan_growth();
}
