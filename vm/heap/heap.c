/* Allocation's slow path, which decides between refilling, collecting and OutOfMemoryError. */
#include "vm/heap/heap.h"

#include "vm/classlib_hooks.h"
#include "vm/heap/collection.h"
#include "vm/heap/cycle.h"
#include "vm/heap/heap_limits.h"
#include "vm/heap/libgc.h"
#include "vm/heap/nursery.h"
#include "vm/heap/references.h"
#include "vm/heap/stack_wipe.h"
#include "vm/link/class_memory.h"
#include "vm/object/exception.h"
#include "vm/support/flags.h"
#include "vm/thread/safepoint.h"

#include <sys/param.h>

enum {
    /* A full heap is starving if less than this part of it was allocated since it was last full, and its
     * collection frees less than that. After a few such in a row, OutOfMemoryError serves the program better
     * than collecting for ever. */
    STARVING_DIVISOR = 50,
    MAX_STARVING_COLLECTIONS = 3,
    STRESS_COLLECTIONS_PER_FULL = 16,
    COMMIT_STEP = 4 << 20,
};

typedef struct Request {
    Thread *thread;
    Class *class;
    size_t size;
    bool is_stress_point;
    Object *result;
} Request;

void heap_initialize(void) {
    heap_limits_settle();
    cards_initialize();
    libgc_start(flags.max_heap_size);
    collections_initialize();
}

/* Returns false if the heap is full. */
static bool try_allocate(Request *request) {
    Carrier *carrier = request->thread->carrier;
    CellKind kind = request->class->cell_kind;
    bool is_large = request->size > MAX_CELL_SIZE;
    unsigned size_class = is_large ? 0 : size_class_of(request->size);
    Supply supply = is_large ? nursery_take_large(request->size)
                             : nursery_take_cells(&carrier->free_lists, kind, size_class);
    if (!supply.first)
        return false;
    carrier->allocated_bytes += supply.bytes;
    if (is_large) {
        request->result = cell_to_object(supply.first, class_word_of(request->class));
    } else {
        FreeList *list = &carrier->free_lists.by_size[kind][size_class];
        list->head = supply.first;
        request->result = free_list_pop(list, size_class_bytes(size_class), class_word_of(request->class));
    }
    return true;
}

static bool young_is_full(size_t size) {
    size_t taken = nursery_bytes();
    return taken > 0 && taken + size > heap_sizing.young_budget;
}

static void collect_as_planned(const Request *request) {
    static unsigned stress_count;
    const char *cause = request->is_stress_point ? "CollectEvery" : "Allocation Failure";
    unsigned stress_step = request->is_stress_point ? ++stress_count % STRESS_COLLECTIONS_PER_FULL : 1;
    bool is_full_due =
        cycle_phase() == CYCLE_IDLE && sizing_wants_full(&heap_sizing) && sizing_full_is_short(&heap_sizing);
    if (stress_step == 0 || is_full_due)
        collect_full(cause, false);
    else if (stress_step == 2)
        collect_with_cycle(cause);
    else
        collect_minor(cause);
}

/* The full collections that the heap merely prefers to minor ones are too frequent for dumps. */
static void force_full(const char *cause, bool clear_soft_references) {
    if (flags.dump_before_full)
        classlib_hooks.dump_heap(thread_current());
    collect_full(cause, clear_soft_references);
    if (flags.dump_after_full)
        classlib_hooks.dump_heap(thread_current());
}

static void make_room(bool clear_soft_references) {
    force_full("Allocation Failure", clear_soft_references);
    nursery_trim(0);
}

/* A heap with little in use can be full too: a large object cannot have the blocks that the nursery keeps. */
static void allocate_in_full_heap(Request *request) {
    static int starving_count;
    static uint64_t allocated_when_last_full;
    size_t little = heap_sizing.goals.limit / STARVING_DIVISOR, used = heap_usage().used;
    bool has_progressed = heap_allocated_bytes() - allocated_when_last_full >= little;
    allocated_when_last_full = heap_allocated_bytes();
    size_t enough = has_progressed ? SIZE_MAX : used - MIN(used, little);

    make_room(false);
    if (heap_sizing.old_bytes > enough || !try_allocate(request)) {
        if (references_kept_soft())
            make_room(true);
    }
    starving_count = heap_sizing.old_bytes > enough ? starving_count + 1 : 0;
    if (!request->result && starving_count < MAX_STARVING_COLLECTIONS)
        try_allocate(request);
    if (!request->result)
        starving_count = 0;
}

/* It allocates with the world still stopped, or other threads could take all that was freed.
 * Another thread may have collected while this one waited for its turn. */
static void collect_and_allocate(void *context) {
    Request *request = context;
    if (request->is_stress_point || young_is_full(request->size))
        collect_as_planned(request);
    if (try_allocate(request))
        return;
    collect_all_that_is_pending("Allocation Failure");
    if (!try_allocate(request))
        allocate_in_full_heap(request);
}

static bool is_stress_point(void) {
    static _Atomic int64_t refill_count;
    return UNLIKELY(flags.collect_every > 0) && ++refill_count % flags.collect_every == 0;
}

static bool allocate_without_collecting(Request *request) {
    return !request->is_stress_point && !young_is_full(request->size) && try_allocate(request);
}

/* Many threads find the young generation full at once. They take turns, so that only the first stops the
 * world. */
static void collect_in_turn(Request *request) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    thread_lock_mutex(request->thread, &turn);
    if (!allocate_without_collecting(request))
        safepoint_run(request->thread, collect_and_allocate, request);
    pthread_mutex_unlock(&turn);
}

static __attribute__((noinline)) Object *allocate_slowly(Thread *thread, Class *class, size_t size) {
    Request request = {thread, class, size, is_stress_point()};
    if (allocate_without_collecting(&request))
        return request.result;
    if (thread_has_stopped_world(thread)) /* The thread whose turn it is may be among the stopped. */
        safepoint_run(thread, collect_and_allocate, &request);
    else
        collect_in_turn(&request);
    if (!request.result)
        throw_out_of_memory(thread, "Java heap space");
    return request.result;
}

Object *heap_alloc(Thread *thread, Class *class, size_t size) {
    if (LIKELY(size <= MAX_CELL_SIZE)) {
        FreeList *list = &thread->carrier->free_lists.by_size[class->cell_kind][size_class_of(size)];
        if (LIKELY(list->head))
            return free_list_pop(list, size_class_bytes(size_class_of(size)), class_word_of(class));
    }
    wipe_stack_once_per_collection(thread);
    return allocate_slowly(thread, class, size);
}

static void collect_on_request(void *context) {
    if (flags.explicit_gc_is_concurrent)
        collect_full_soon("System.gc()");
    else
        force_full("System.gc()", false);
}

void heap_collect_fully(Thread *thread) {
    safepoint_run(thread, collect_on_request, NULL);
}

typedef struct MetadataRequest {
    bool (*is_needed)(void);
    bool clear_soft_references;
} MetadataRequest;

static void collect_for_metadata(void *context) {
    const MetadataRequest *request = context;
    if (!request->is_needed) {
        collect_full("Metadata GC Threshold", request->clear_soft_references);
    } else if (request->is_needed()) {
        metadata_plan_growth();
        collect_full_soon("Metadata GC Threshold");
    }
}

void heap_collect_for_metadata(Thread *thread, bool (*is_needed)(void), bool clear_soft_references) {
    safepoint_run(thread, collect_for_metadata, &(MetadataRequest){is_needed, clear_soft_references});
}

HeapUsage heap_usage(void) {
    size_t limit = heap_sizing.goals.limit;
    size_t used = MIN(heap_sizing.old_bytes + nursery_bytes(), limit);
    size_t committed =
        align_up(MAX(MAX(libgc_committed_bytes(), used), heap_sizing.goals.initial), COMMIT_STEP);
    return (HeapUsage){used, MIN(committed, limit), limit};
}
