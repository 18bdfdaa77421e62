/* A minor collection marks young objects from the roots and the dirty cards. The old generation is collected
 * in one pause, or by a cycle (cycle.h), whose own steps each follow a minor collection. */
#include "vm/heap/collection.h"

#include "vm/agent_hooks.h"
#include "vm/heap/background.h"
#include "vm/heap/blocks.h"
#include "vm/heap/cycle.h"
#include "vm/heap/gc_log.h"
#include "vm/heap/handles.h"
#include "vm/heap/history.h"
#include "vm/heap/libgc.h"
#include "vm/heap/nursery.h"
#include "vm/heap/parallel_marking.h"
#include "vm/heap/references.h"
#include "vm/heap/roots.h"
#include "vm/heap/sweep.h"
#include "vm/heap/verify.h"
#include "vm/link/boot_classes.h"
#include "vm/link/class_log.h"
#include "vm/link/class_memory.h"
#include "vm/link/unloading.h"
#include "vm/object/intern.h"
#include "vm/support/clock.h"
#include "vm/support/flags.h"
#include "vm/support/table_storage.h"
#include "vm/thread/continuation/parked_stacks.h"
#include "vm/thread/futex.h"
#include "vm/thread/processors.h"
#include "vm/thread/thread.h"

#include <sys/param.h>

enum {
    SLICES_PER_PAUSE_GOAL = 5,
    WORTH_RETURNING_BYTES = 24 << 20, /* A smaller heap needs no thread to watch for idleness. */
    IDLE_TIME_PER_FULL_TIME = 10,
};

Sizing heap_sizing;

static int64_t last_pause_start, last_pause_end;
static int64_t full_start,
    full_duration; /* Of the full collection or cycle that is under way, or was last. */
static const char *cycle_cause;
static bool is_in_pause;

void collections_initialize(void) {
    heap_sizing = sizing_start((SizingGoals){
        .initial = flags.initial_heap_size,
        .limit = flags.max_heap_size,
        .pause_nanoseconds = milliseconds_to_nanoseconds(MAX(flags.pause_goal, 1)),
        .processor_count = processor_count(),
    });
    history_initialize();
    gc_log_limits();
    last_pause_start = last_pause_end = monotonic_nanoseconds();
}

int64_t collection_earliest_pause(void) {
    return last_pause_end + (last_pause_end - last_pause_start);
}

static void drop_free_lists(Thread *thread, void *count) {
    if (thread->carrier->allocated_bytes != thread->carrier->allocated_at_collection)
        ++*(size_t *)count;
    thread->carrier->allocated_at_collection = thread->carrier->allocated_bytes;
    thread->carrier->wants_stack_wipe = true;
    nursery_drop_lists(&thread->carrier->free_lists);
}

/* Returns how many threads have allocated since the last collection. */
static size_t drop_all_free_lists(void) {
    size_t count = 0;
    threads_for_each(drop_free_lists, &count);
    return count;
}

static CollectionRecord begin(CollectionKind kind, const char *cause) {
    if (!is_in_pause)
        TELL_AGENTS(thread_current(), GARBAGE_COLLECTION_START);
    is_in_pause = true;
    return (CollectionRecord){kind, .cause = cause, .start = monotonic_nanoseconds(), .before = heap_usage()};
}

static void add_to_history(CollectionRecord *record) {
    record->end = monotonic_nanoseconds();
    record->after = heap_usage();
    history_add(record);
}

/* `first` is the pause's first collection. */
static void end_pause(const char *title, const CollectionRecord *first) {
    table_storage_free_outgrown();
    parked_stacks_evict_stale();
    last_pause_start = first->start;
    last_pause_end = monotonic_nanoseconds();
    gc_log_pause_end(first, title, last_pause_end);
    static bool is_watched;
    if (!is_watched && libgc_committed_bytes() > WORTH_RETURNING_BYTES) {
        is_watched = true;
        background_wake();
    }
    if (flags.verify_heap)
        verify_marks();
    is_in_pause = false;
    TELL_AGENTS(thread_current(), GARBAGE_COLLECTION_FINISH);
}

/* Weak handles and interned strings outlast finalization, as phantom references do. */
static void settle_weak_holders(Tracer *tracer) {
    references_settle(tracer);
    weak_handles_clear_dead();
    interned_strings_drop_dead(trace_is_minor(tracer->mode));
}

static void settle_and_unload(Tracer *tracer) {
    classes_mark_held(tracer);
    settle_weak_holders(tracer);
    continuations_free_dead();
    uint64_t unloaded_before = class_counts().unloaded;
    classes_unload_dead();
    if (class_counts().unloaded != unloaded_before)
        background_wake();
}

static void plan_after_full(CollectionRecord *record, size_t live_bytes) {
    int64_t now = monotonic_nanoseconds();
    full_duration = now - full_start;
    record->marked_bytes = live_bytes;
    sizing_after_full(&heap_sizing, live_bytes,
                      (Pace){full_duration, now - heap_collection_totals(COLLECTION_FULL).last_end});
    metadata_plan_growth();
    boot_classes_release_pages();
}

static CollectionRecord run_minor(const char *cause) {
    CollectionRecord record = begin(COLLECTION_MINOR, cause);
    gc_log_pause_start(&record);
    size_t thread_count = drop_all_free_lists();
    Tracer tracer = {.mode = heap_sizing.most_survive ? TRACE_YOUNG : TRACE_MOVING,
                     .colour = old_colour,
                     .soft_idle_limit = KEEP_ALL_SOFT_REFERENCES};
    roots_gather(&tracer);
    roots_take_newly_kept(&tracer, cycle_tracer());
    cards_gather(&tracer, cycle_tracer());
    mark_in_parallel(&tracer, NO_TIME_LIMIT);
    settle_weak_holders(&tracer);
    int64_t marked_at = monotonic_nanoseconds();
    cycle_follow_young();
    markers_close_destinations();
    heap_sizing.most_survive = tracer.marked_bytes > nursery_bytes() / 2;
    nursery_recycle();
    sweep_deliver();
    record.marked_bytes = tracer.marked_bytes;
    tracer_free(&tracer);
    sizing_after_minor(&heap_sizing, record.marked_bytes,
                       (Pace){marked_at - record.start, marked_at - last_pause_end}, thread_count);
    nursery_trim(2 * heap_sizing.young_budget);
    return record;
}

static void start_cycle(CollectionRecord *minor) {
    full_start = monotonic_nanoseconds();
    cycle_cause = minor->cause;
    sizing_start_cycle(&heap_sizing);
    cycle_start(sizing_soft_idle_milliseconds(&heap_sizing));
    background_wake();
    add_to_history(minor);
    end_pause("Young (Concurrent Start)", minor);
}

/* Marks until the deadline, and ends the marking if it can. Ends the pause either way. */
static void continue_cycle(CollectionRecord *minor, int64_t deadline) {
    bool is_complete = cycle_mark_until(deadline);
    add_to_history(minor);
    if (is_complete) {
        CollectionRecord record = begin(COLLECTION_FULL, cycle_cause);
        Tracer *tracer = cycle_tracer();
        cycle_end_marking();
        settle_and_unload(tracer);
        plan_after_full(&record, tracer->marked_bytes);
        cycle_start_sweep();
        add_to_history(&record);
    }
    end_pause(is_complete ? "Remark" : "Young", minor);
}

/* The program keeps at least half of the time, unless the minor collections alone take more. */
static int64_t slice_deadline(const CollectionRecord *minor) {
    int64_t now = monotonic_nanoseconds(),
            longest = heap_sizing.goals.pause_nanoseconds / SLICES_PER_PAUSE_GOAL;
    int64_t spare = (minor->start - last_pause_end) - (now - minor->start);
    return now + MAX(longest / 8, MIN(longest, spare / 2));
}

void collect_minor(const char *cause) {
    CollectionRecord minor = run_minor(cause);
    if (cycle_phase() == CYCLE_IDLE && sizing_wants_full(&heap_sizing) &&
        !sizing_full_is_short(&heap_sizing)) {
        start_cycle(&minor);
    } else if (cycle_tracer() && sizing_cycle_is_behind(&heap_sizing, cycle_tracer()->marked_bytes)) {
        continue_cycle(&minor, slice_deadline(&minor));
    } else {
        add_to_history(&minor);
        end_pause("Young", &minor);
    }
}

void collect_to_end_marking(void *unused) {
    if (cycle_phase() == CYCLE_MARKING) {
        CollectionRecord minor = run_minor(cycle_cause);
        continue_cycle(&minor, slice_deadline(&minor));
    }
}

void collect_with_cycle(const char *cause) {
    if (cycle_phase() != CYCLE_MARKING) {
        CollectionRecord minor = run_minor(cause);
        cycle_finish_sweep();
        start_cycle(&minor);
    }
}

void collect_all_that_is_pending(const char *cause) {
    if (cycle_phase() == CYCLE_MARKING) {
        CollectionRecord minor = run_minor(cause);
        continue_cycle(&minor, NO_TIME_LIMIT);
    }
    cycle_finish_sweep();
    nursery_trim(0);
}

static Tracer full_tracer;

static void mark_everything(void) {
    mark_in_parallel(&full_tracer, NO_TIME_LIMIT);
    settle_and_unload(&full_tracer);
    markers_close_destinations();
    nursery_withhold_empty_blocks();
}

/* Under CollectEvery it never is, so every other collection pretends. The heap's totals cannot tell which:
 * they count the cycles too, one of which lies between any two. */
static bool counts_as_mostly_young(void) {
    static unsigned stress_count;
    return nursery_bytes() > heap_sizing.old_bytes || (flags.collect_every && stress_count++ % 2);
}

void collect_full(const char *cause, bool clear_soft_references) {
    CollectionRecord record = begin(COLLECTION_FULL, cause);
    gc_log_pause_start(&record);
    full_start = record.start;
    drop_all_free_lists();
    nursery_free_spare_runs();
    int64_t idle =
        clear_soft_references ? KEEP_NO_SOFT_REFERENCE : sizing_soft_idle_milliseconds(&heap_sizing);
    bool is_mostly_young = counts_as_mostly_young();
    full_tracer = (Tracer){.mode = is_mostly_young ? TRACE_ALL_MOVING : TRACE_ALL,
                           .colour = old_colour,
                           .soft_idle_limit = idle};
    references_forget_kept_soft();
    roots_gather(&full_tracer);
    roots_take_newly_kept(NULL, NULL);
    cycle_abandon();
    /* libgc would clear every block's marks, and most young blocks have none. */
    if (is_mostly_young) {
        blocks_clear_marks();
        nursery_forget_used_blocks(); /* With no marks, their free cells are not known. */
        mark_everything();
    } else {
        libgc_collect(mark_everything);
    }
    nursery_restore_empty_blocks();
    cards_clean();
    cycle_start_sweep();
    cycle_finish_sweep();
    plan_after_full(&record, full_tracer.marked_bytes);
    tracer_free(&full_tracer);
    nursery_trim(2 * heap_sizing.young_budget);
    add_to_history(&record);
    end_pause("Full", &record);
}

void collect_full_soon(const char *cause) {
    if (sizing_full_is_short(&heap_sizing))
        collect_full(cause, false);
    else
        collect_with_cycle(cause);
}

void collect_when_idle(void *unused) {
    int64_t since_full = monotonic_nanoseconds() - heap_collection_totals(COLLECTION_FULL).last_end;
    if (since_full >= full_duration * IDLE_TIME_PER_FULL_TIME)
        collect_full_soon("Idle");
    else
        collect_minor("Idle");
    parked_stacks_evict_all();
    sizing_when_idle(&heap_sizing);
    nursery_trim(0);
}
