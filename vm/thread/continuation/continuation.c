#include "vm/thread/continuation/continuation.h"

#include "vm/classlib_hooks.h"
#include "vm/code/frame_values.h"
#include "vm/code/native_frame.h"
#include "vm/heap/root_visitor.h"
#include "vm/interp/call.h"
#include "vm/object/exception.h"
#include "vm/support/containers.h"
#include "vm/support/log/log.h"
#include "vm/thread/continuation/parked_stacks.h"
#include "vm/thread/continuation/slices.h"
#include "vm/thread/lock_word.h"
#include "vm/thread/monitor.h"
#include "vm/thread/safepoint.h"

#include <pthread.h>

/* As owners of locks, virtual threads take the numbers from the highest down, and leave the rest to others.
 */
enum { HIGHEST_OWNER = (1 << (31 - LOCK_OWNER_SHIFT)) - 1, MOST_RECORDS = 8000000, RECORDS_PER_BLOCK = 256 };

static pthread_mutex_t records_lock = PTHREAD_MUTEX_INITIALIZER;
static Continuation **blocks; /* Growable. */
static uint32_t record_count;
static Continuation *free_records; /* The last freed first, since its pages are the likeliest to be there. */

static Continuation *record_at(uint32_t number) {
    return &blocks[number / RECORDS_PER_BLOCK][number % RECORDS_PER_BLOCK];
}

static Continuation *new_record(void) {
    Thread *thread = record_count < MOST_RECORDS ? slice_new() : NULL;
    if (!thread)
        return NULL;
    if (record_count % RECORDS_PER_BLOCK == 0)
        arrput(blocks, checked_calloc(RECORDS_PER_BLOCK, sizeof(Continuation)));
    Continuation *record = record_at(record_count);
    record->thread = thread;
    record->number = record_count++;
    return record;
}

static Continuation *take_record(void) {
    pthread_mutex_lock(&records_lock);
    Continuation *record = free_records;
    if (record)
        free_records = record->next_free;
    else
        record = new_record();
    pthread_mutex_unlock(&records_lock);
    return record;
}

static Continuation *_Atomic *record_field(const Object *object) {
    return &FIELD_AT(Continuation * _Atomic, object, classlib_layout.continuation_record);
}

Continuation *continuation_of(const Object *object) {
    return atomic_load_explicit(record_field(object), memory_order_acquire);
}

static void detach_record(Continuation *record) {
    atomic_store_explicit(record_field(record->object), NULL, memory_order_relaxed);
    record->object = NULL;
}

static void free_record(Continuation *record) {
    pthread_mutex_lock(&records_lock);
    record->next_free = free_records;
    free_records = record;
    pthread_mutex_unlock(&records_lock);
}

/* What the program sees as the state of its thread goes along with the carrier. */
static void switch_threads(Thread *from, Thread *to) {
    to->current = from->current;
    to->scoped_value_cache = from->scoped_value_cache;
    thread_switch(from, to);
}

/* The bottom of a guest's native stack. The entry waits in a register that the switch has loaded. */
static _Noreturn void run_guest(void) {
    Thread *guest = thread_current();
    Method *entry = (Method *)guest->saved.callee_saved[0];
    call_method_unpinned(guest, entry,
                         (Value[]){object_value(guest->continuation->object), int_value(false)});
    guest->is_ending = true;
    switch_threads(guest, guest->host);
    __builtin_unreachable();
}

static void prepare_guest(Continuation *record, Method *entry) {
    Thread *guest = record->thread;
    slice_unpoison_frames(guest);
    *guest = (Thread){
        .continuation = record,
        .thin_lock_word = (HIGHEST_OWNER - record->number) << LOCK_OWNER_SHIFT,
        .reservation = NO_RESERVATION,
    };
    slice_set_bounds(guest);
    guest->stack_limit = guest->overflow_limit;
    /* As if run_guest had been called from address 0, and were being returned to. */
    void **top = (void **)guest->stack_top;
    top[-1] = NULL;
    top[-2] = (void *)run_guest;
    guest->saved = (SavedRegisters){(uintptr_t)(top - 2), {(uintptr_t)entry}};
}

static Continuation *start(Thread *host, Object *object, ContinuationKind kind, Method *entry) {
    Continuation *record = take_record();
    if (!record) {
        /* The library's scheduler drops the error in silence. */
        log_at(TOPIC_THREAD, LEVEL_WARNING,
               "A virtual thread will never run: there is no address space for its stack (-Xss)");
        throw_new(host, EXC_OUT_OF_MEMORY, "unable to create virtual thread: no address space for its stack");
        return NULL;
    }
    parked_stack_restore(host, record);
    prepare_guest(record, entry);
    record->kind = kind;
    record->object = object;
    object_pin(object);
    atomic_store_explicit(record_field(object), record, memory_order_release);
    return record;
}

static void mount(Thread *host, Thread *guest) {
    guest->host = host;
    guest->carrier = host->carrier;
    guest->object = host->object;
    guest->jni_locals = host->jni_locals;
    atomic_store_explicit(&guest->agent_events, host->agent_events, memory_order_relaxed);
    if (guest->continuation->kind == CONTINUATION_PLAIN)
        guest->thin_lock_word = host->thin_lock_word;
}

static void unmount(Thread *guest) {
    guest->host = NULL;
    guest->object = guest->scoped_value_cache = NULL;
    guest->jni_locals = NULL;
    if (guest->continuation->kind == CONTINUATION_PLAIN)
        guest->current = NULL;
}

/* A guest's Thread lies just above its frames. */
__attribute__((target("prfchw"))) void continuation_prefetch(const Object *object) {
    enum { USUAL_DEPTH = 1280 };
    const Continuation *record = continuation_of(object);
    if (!record)
        return;
    const Thread *guest = record->thread;
    for (const char *line = (const char *)guest - USUAL_DEPTH; line < (const char *)&guest->waits;
         line += CACHE_LINE_SIZE)
        __builtin_prefetch(line, 1);
}

bool continuation_run(Thread *host, Object *object, ContinuationKind kind, Method *entry) {
    Continuation *record = continuation_of(object);
    if (record) {
        parked_stack_restore(host, record);
        parked_stack_resume(record);
    } else if (!(record = start(host, object, kind, entry))) {
        return false;
    }
    Thread *guest = record->thread;
    mount(host, guest);
    switch_threads(host, guest);

    parked_stack_touch(record);
    if (LIKELY(!guest->is_ending)) {
        unmount(guest);
        return true;
    }
    host->exception = guest->exception;
    monitors_release_native(guest);
    detach_record(record);
    free_record(record);
    return false;
}

static bool holds_monitor(const Thread *guest) {
    for (FrameWalk walk = frame_walk(guest); frame_walk_next(&walk) && walk.thread == guest;) {
        if (walk.frame->kind == FRAME_NATIVE || !walk.method->code->has_monitors)
            continue;
        Object **monitors = frame_monitors(&walk);
        bool holds_any = arrlen(monitors) > 0;
        arrfree(monitors);
        if (holds_any)
            return true;
    }
    return monitors_are_held_natively(guest);
}

PinReason continuation_pin_reason(const Thread *guest) {
    if (guest->requested_pins > 0)
        return PINNED_ON_REQUEST;
    if (guest->c_pins > 0)
        return PINNED_BY_C;
    bool keeps_monitors = guest->continuation->kind == CONTINUATION_VIRTUAL_WITH_MONITORS;
    return !keeps_monitors && holds_monitor(guest) ? PINNED_BY_MONITOR : NOT_PINNED;
}

/* With a frame of its own, the guest is as many calls below its builtin as the host is. The processor then
 * predicts the returns that both have in common. */
__attribute__((disable_tail_calls)) void continuation_yield(Thread *guest) {
    switch_threads(guest, guest->host);
}

void continuations_for_each(void (*visit)(Continuation *continuation, void *context), void *context) {
    for (uint32_t number = 0; number < record_count; number++)
        if (record_at(number)->object)
            visit(record_at(number), context);
}

static void abandon_stack(Thread *guest, void *has_locks) {
    *(bool *)has_locks = holds_monitor(guest);
    diverted_returns_free(guest);
}

/* A lock that it holds stays locked, so its number as an owner is not used again. */
static void free_if_dead(Continuation *record, void *unused) {
    if (object_survives(record->object))
        return;
    bool has_locks;
    parked_stack_visit(record, abandon_stack, &has_locks);
    parked_stack_discard(record);
    detach_record(record);
    if (!has_locks)
        free_record(record);
}

void continuations_free_dead(void) {
    continuations_for_each(free_if_dead, NULL);
}
