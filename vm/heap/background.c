#include "vm/heap/background.h"

#include "vm/heap/collection.h"
#include "vm/heap/cycle.h"
#include "vm/heap/libgc.h"
#include "vm/link/class_log.h"
#include "vm/support/flags.h"
#include "vm/thread/futex.h"
#include "vm/thread/safepoint.h"

#include <malloc.h>

enum { CLASSES_WORTH_A_TRIM = 200 };

static _Atomic uint32_t wake_count;

static uint64_t collection_count(void) {
    return heap_collection_totals(COLLECTION_MINOR).count + heap_collection_totals(COLLECTION_FULL).count;
}

/* Returns false if the time ran out. */
static bool sleep_unless_woken(Thread *thread, uint32_t seen, int64_t nanoseconds) {
    thread_enter_safe(thread);
    bool is_woken = futex_wait(&wake_count, seen, deadline_after(nanoseconds));
    thread_leave_safe(thread);
    return is_woken;
}

static void run_cycle(Thread *thread) {
    while (cycle_phase() != CYCLE_IDLE) {
        if (cycle_advance() || cycle_phase() != CYCLE_MARKING) {
            thread_poll(thread);
            continue;
        }
        /* The program gets at least as long as the last pause took. */
        int64_t wait = collection_earliest_pause() - monotonic_nanoseconds();
        if (wait > 0)
            sleep_unless_woken(thread, wake_count, wait);
        else
            safepoint_run(thread, collect_to_end_marking, NULL);
    }
}

static void release_pages(Thread *thread) {
    thread_enter_safe(thread);
    libgc_release_free_pages();
    thread_leave_safe(thread);
}

/* Whether the heap once needed far more memory than it now plans to use. */
static bool has_shrunk(void) {
    return libgc_committed_bytes() / 2 > heap_sizing.full_threshold + heap_sizing.young_target;
}

/* Each thread's classes come from its own arena of malloc, where nothing else may ever reuse the room. */
static void return_unloaded_metadata(Thread *thread) {
    static uint64_t unloaded_before;
    if (class_counts().unloaded - unloaded_before < CLASSES_WORTH_A_TRIM)
        return;
    unloaded_before = class_counts().unloaded;
    thread_enter_safe(thread);
    malloc_trim(0);
    thread_leave_safe(thread);
}

static void *serve(void *unused) {
    pthread_setname_np(pthread_self(), "Lungo Collector");
    Thread *thread = thread_attach(true);
    int64_t delay = flags.idle_collection_delay;
    int64_t idle_time = delay > 0 ? milliseconds_to_nanoseconds(delay) : INT64_MAX;
    for (uint64_t count_when_returned = 0;;) {
        uint32_t seen = wake_count;
        run_cycle(thread);
        return_unloaded_metadata(thread);
        uint64_t count = collection_count();
        bool is_idle = !sleep_unless_woken(thread, seen, idle_time) && count == collection_count();
        if (is_idle && count != count_when_returned) {
            safepoint_run(thread, collect_when_idle, NULL);
            run_cycle(thread);
            count_when_returned = collection_count();
            release_pages(thread);
        } else if (has_shrunk()) {
            release_pages(thread);
        }
    }
}

/* Should the thread fail to start, pauses do the marking, and a full heap brings a collection in one pause.
 */
static void start(void) {
    pthread_t id;
    pthread_create(&id, NULL, serve, NULL);
}

void background_wake(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    wake_count++;
    futex_wake_one(&wake_count);
}
