#include "vm/profiler/sampler.h"

#include "vm/code/code_region.h"
#include "vm/code/interrupted.h"
#include "vm/profiler/call_tree.h"
#include "vm/profiler/cpu_timers.h"
#include "vm/support/native_symbols.h"
#include "vm/support/signal_chain.h"
#include "vm/thread/safepoint.h"

#include <errno.h>
#include <sys/prctl.h>

enum { MAX_DEPTH = 2048, THREAD_NAME_SIZE = 16 };

typedef struct Sample {
    uint32_t ticks;
    RunKind kind;        /* Of the C function at `address`. */
    const void *address; /* NULL if the thread was in no such function. */
    InterruptedWalk *java_frames;
    const char *root; /* For a stack with no Java frame; by default, the thread's name. */
} Sample;

/* The handler takes this lock only where the thread cannot be holding it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic bool is_on;
static uint32_t labels[MAX_DEPTH + 1];

static _Thread_local struct {
    _Atomic uint32_t ticks;
    const void *volatile address; /* Of the last tick. */
    volatile RunKind kind;
    volatile bool is_being_taken;
} deferred;

static uint32_t label_java_frame(const InterruptedWalk *stack) {
    static const RunKind by_tier[TIER_COUNT] = {RUNS_INTERPRETED, RUNS_QUICK, RUNS_PEAK};
    const FrameWalk *walk = &stack->walk;
    RunKind kind = by_tier[interrupted_walk_tier(stack)];
    if (walk->scope && walk->scope->caller)
        kind = RUNS_INLINED;
    else if (!walk->scope && walk->frame->kind == FRAME_NATIVE)
        kind = RUNS_NATIVE;
    return call_tree_name(kind, walk->method->holder->name->text, walk->method->info->name->text);
}

static uint32_t label_thread(void) {
    char name[THREAD_NAME_SIZE] = "";
    prctl(PR_GET_NAME, name);
    return call_tree_name(RUNS_IN_VM, NULL, name);
}

static size_t label_frames(const Sample *sample) {
    size_t depth = 0;
    if (sample->address)
        labels[depth++] = call_tree_address(sample->kind, sample->address);
    size_t first_java_frame = depth;
    while (sample->java_frames && frame_walk_next(&sample->java_frames->walk)) {
        if (depth == MAX_DEPTH) {
            labels[depth++] = call_tree_name(RUNS_IN_VM, NULL, "[older frames]");
            break;
        }
        labels[depth++] = label_java_frame(sample->java_frames);
    }
    if (depth == first_java_frame)
        labels[depth++] = sample->root ? call_tree_name(RUNS_IN_VM, NULL, sample->root) : label_thread();
    return depth;
}

static void record(Sample sample) {
    if (!is_on)
        return;
    pthread_mutex_lock(&lock);
    if (is_on)
        call_tree_add(labels, label_frames(&sample), sample.ticks);
    pthread_mutex_unlock(&lock);
}

/* A poll at a compiled method's entry belongs to a frame that came after the tick. */
static void skip_entered_frame(FrameWalk *walk) {
    FrameWalk next = *walk;
    if (frame_walk_next(&next) && next.scope && !next.scope->caller && next.scope->position == 0)
        *walk = next;
}

void sampler_take_deferred(const Thread *thread) {
    if (!deferred.ticks)
        return;
    deferred.is_being_taken = true;
    InterruptedWalk stack;
    interrupted_walk_start(&stack, thread, NULL);
    skip_entered_frame(&stack.walk);
    record((Sample){atomic_exchange(&deferred.ticks, 0), deferred.kind, deferred.address, &stack});
    deferred.is_being_taken = false;
}

static void defer(Thread *thread, uint32_t ticks, RunKind kind, const void *address) {
    deferred.address = is_in_interpreter(address) ? NULL : address;
    deferred.kind = kind;
    deferred.ticks += ticks;
    atomic_store(&thread->stack_limit, POLL_ARMED);
}

static void record_java_stack(Thread *thread, Sample sample, const ucontext_t *registers) {
    InterruptedWalk stack;
    interrupted_walk_start(&stack, thread, registers);
    sample.java_frames = &stack;
    record(sample);
}

static void take_sample(uint32_t ticks, const ucontext_t *registers) {
    Thread *thread = thread_current();
    const void *address = interrupted_address(registers);
    if (deferred.is_being_taken) {
        defer(thread, ticks, RUNS_IN_VM, address);
    } else if (thread && thread_has_stopped_world(thread)) {
        record((Sample){ticks, RUNS_IN_VM, address, .root = "Lungo Pause"});
    } else if (!thread || !thread->object) {
        /* LLVM's many functions would only fill the tree. */
        const void *place = is_in_vm_library(address) ? address : native_library_at(address).start;
        record((Sample){ticks, RUNS_IN_VM, place});
    } else if (code_at(address)) {
        record_java_stack(thread, (Sample){ticks}, registers);
    } else if (!thread_is_safe(thread)) {
        defer(thread, ticks, RUNS_IN_VM, address);
    } else if (thread_hold_off_stops(thread)) {
        record_java_stack(thread, (Sample){ticks, RUNS_NATIVE, address}, NULL);
        thread_allow_stops(thread);
    } else {
        defer(thread, ticks, RUNS_NATIVE, address);
    }
}

static void handle_tick(int number, siginfo_t *info, void *context) {
    int interrupted_errno = errno;
    uint32_t ticks = cpu_timer_ticks(info);
    if (ticks)
        take_sample(ticks, context);
    else
        signal_pass_on(number, info, context);
    errno = interrupted_errno;
}

/* The handler stays for good, since a tick may be on its way when the timers stop. */
void sampler_start(int64_t interval_nanoseconds) {
    static bool has_handler;
    if (!has_handler)
        signal_take(SIGPROF, handle_tick, SA_RESTART);
    has_handler = true;
    call_tree_clear();
    is_on = true;
    cpu_timers_start(interval_nanoseconds);
}

void sampler_stop(void) {
    cpu_timers_stop();
    is_on = false;
    pthread_mutex_lock(&lock); /* Waits out a sample that is being recorded. */
    pthread_mutex_unlock(&lock);
}
