#include "vm/heap/cycle.h"

#include "vm/heap/moving.h"
#include "vm/heap/parallel_marking.h"
#include "vm/heap/root_visitor.h"
#include "vm/heap/roots.h"
#include "vm/heap/sweep.h"
#include "vm/support/containers.h"
#include "vm/thread/safepoint.h"

/* Each takes about 50 microseconds, which is how long a safepoint may have to wait. */
enum { TASKS_AT_ONCE = 4096, BLOCKS_AT_ONCE = 512 };

static _Atomic CyclePhase phase;
static Tracer tracer;

CyclePhase cycle_phase(void) {
    return phase;
}

Tracer *cycle_tracer(void) {
    return phase == CYCLE_MARKING ? &tracer : NULL;
}

static bool sweep(size_t block_count) {
    if (sweep_some(block_count)) {
        dead_colour = 0;
        phase = CYCLE_IDLE;
    }
    return phase == CYCLE_SWEEPING;
}

bool cycle_advance(void) {
    if (phase == CYCLE_MARKING)
        return !tracer_run(&tracer, TASKS_AT_ONCE);
    return phase == CYCLE_SWEEPING && sweep(BLOCKS_AT_ONCE);
}

void cycle_follow_young(void) {
    size_t kept = 0;
    for (ptrdiff_t i = 0; i < arrlen(tracer.stack); i++) {
        const Object *object = ref_decode(tracer.stack[i].object);
        if (!is_in_young_block(object) || object_survives(object))
            tracer.stack[kept++] = tracer.stack[i];
        else if (object_after_moving(object) != object)
            tracer.stack[kept++] = (MarkTask){ref_encode(object_after_moving(object))};
    }
    if (tracer.stack)
        arrsetlen(tracer.stack, kept);
}

static void do_nothing(void *unused) {}

/* The marker polls only between objects. */
void cycle_await_marker(Thread *thread) {
    if (phase == CYCLE_MARKING)
        safepoint_run(thread, do_nothing, NULL);
}

void cycle_start(int64_t soft_idle_milliseconds) {
    tracer = (Tracer){
        .mode = TRACE_REPAINT, .colour = other_colour(old_colour), .soft_idle_limit = soft_idle_milliseconds};
    roots_gather(&tracer);
    phase = CYCLE_MARKING;
}

bool cycle_mark_until(int64_t deadline) {
    roots_gather(&tracer);
    do {
        tracer_scan_loaders(&tracer);
        if (!mark_in_parallel(&tracer, deadline))
            return false;
    } while (tracer.loaders);
    return true;
}

void cycle_end_marking(void) {
    dead_colour = old_colour;
    old_colour = tracer.colour;
}

void cycle_start_sweep(void) {
    tracer_free(&tracer);
    sweep_begin();
    phase = CYCLE_SWEEPING;
}

void cycle_finish_sweep(void) {
    if (phase == CYCLE_SWEEPING)
        sweep(SIZE_MAX);
    sweep_deliver();
}

void cycle_abandon(void) {
    tracer_free(&tracer);
    dead_colour = 0;
    phase = CYCLE_IDLE;
}
