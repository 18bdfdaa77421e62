#include "vm/thread/continuation/parked_stacks.h"

#include "vm/code/compiled_code.h"
#include "vm/heap/heap.h"
#include "vm/heap/root_visitor.h"
#include "vm/heap/roots.h"
#include "vm/interp/frames.h"
#include "vm/support/clock.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/support/low_memory.h"
#include "vm/thread/continuation/slices.h"
#include "vm/thread/safepoint.h"

#include <string.h>
#include <sys/param.h>

/* One pause makes room for this share of -XX:MaxResidentStacks. */
enum { ROOM_DIVISOR = 8 };

enum { STALE_SECONDS = 2, STALE_AT_ONCE = 256 };

typedef struct StackCopy {
    char *start;
    size_t size;
    char bytes[];
} StackCopy;

static Continuation *_Atomic touched;
static _Atomic int64_t resident_count;

/* The resident ones that were parked or free when they were settled, oldest first. */
static TAILQ_HEAD(, Continuation) settled = TAILQ_HEAD_INITIALIZER(settled);

static bool is_mounted(const Continuation *continuation) {
    return continuation->object && continuation->is_resident && continuation->thread->host;
}

void parked_stack_touch(Continuation *continuation) {
    if (LIKELY(continuation->is_touched))
        return;
    continuation->is_touched = true;
    continuation->next_touched = atomic_load(&touched);
    while (!atomic_compare_exchange_weak(&touched, &continuation->next_touched, continuation)) {
    }
}

static void drop_holdings(Continuation *continuation) {
    StackHoldings *holdings = continuation->holdings;
    for (uint32_t i = 0; holdings && i < holdings->code_count; i++)
        ((CompiledCode *)low_pointer(holdings->items[holdings->object_count + i]))->parked_frames--;
    free(holdings);
    continuation->holdings = NULL;
}

static void visit_stack(RootVisitor *visitor, void *thread) {
    thread_visit_roots(thread, visitor);
}

static void hold_code(CompiledCode *code, void *context) {
    uint32_t **items = context;
    code->parked_frames++;
    arrput(*items, low_address(code));
}

/* `items` is scratch. */
static StackHoldings *find_holdings(Thread *thread, uint32_t **items) {
    Object **objects = roots_found_by(visit_stack, thread);
    thread->has_missed_pauses = true;
    arrsetlen(*items, 0);
    for (ptrdiff_t i = 0; i < arrlen(objects); i++) {
        heap_keep_until_full(objects[i]);
        arrput(*items, ref_encode(objects[i]));
    }
    uint32_t object_count = (uint32_t)arrlen(objects);
    arrfree(objects);
    code_sweep_stack(thread, hold_code, (void *)items);

    size_t size = arrlenu(*items) * sizeof **items;
    StackHoldings *holdings = checked_calloc(1, sizeof *holdings + size);
    *holdings = (StackHoldings){(char *)first_free_frame(thread), object_count,
                                (uint32_t)arrlen(*items) - object_count};
    memcpy(holdings->items, *items, size);
    return holdings;
}

static void unlist(Continuation *continuation) {
    if (continuation->is_listed)
        TAILQ_REMOVE(&settled, continuation, settled);
    continuation->is_listed = false;
}

static void list_as_settled(Continuation *continuation, int64_t now) {
    TAILQ_INSERT_TAIL(&settled, continuation, settled);
    continuation->is_listed = true;
    continuation->settled_at = now;
}

void parked_stacks_settle(void) {
    if (!touched)
        return;
    int64_t now = monotonic_nanoseconds();
    uint32_t *scratch = NULL;
    for (Continuation *each = atomic_exchange(&touched, NULL); each; each = each->next_touched) {
        each->is_touched = false;
        drop_holdings(each);
        unlist(each);
        if (is_mounted(each))
            continue;
        if (each->object)
            each->holdings = find_holdings(each->thread, &scratch);
        if (!each->is_held)
            list_as_settled(each, now);
    }
    arrfree(scratch);
}

static StackCopy *copy_out(const Continuation *continuation) {
    char *start = (char *)continuation->thread->saved.stack_pointer;
    size_t size = (size_t)(continuation->holdings->end - start);
    StackCopy *copy = checked_calloc(1, sizeof *copy + size);
    *copy = (StackCopy){start, size};
    slice_unpoison_frames(continuation->thread);
    memcpy(copy->bytes, start, size);
    return copy;
}

static void copy_in(Continuation *continuation) {
    StackCopy *copy = continuation->copy;
    if (copy)
        memcpy(copy->start, copy->bytes, copy->size);
    free(copy);
    continuation->copy = NULL;
    continuation->is_resident = true;
    resident_count++;
}

/* Evicts up to `most` of those that were settled before that time. */
static void evict_oldest(int64_t most, int64_t time) {
    Thread **slices = NULL;
    for (Continuation *oldest; arrlen(slices) < most && (oldest = TAILQ_FIRST(&settled));) {
        if (oldest->settled_at >= time)
            break;
        unlist(oldest);
        if (oldest->object)
            oldest->copy = copy_out(oldest);
        oldest->is_resident = false;
        arrput(slices, oldest->thread);
    }
    resident_count -= arrlen(slices);
    slices_release(slices);
    arrfree(slices);
}

void parked_stacks_evict_stale(void) {
    parked_stacks_settle();
    evict_oldest(STALE_AT_ONCE, monotonic_nanoseconds() - STALE_SECONDS * NANOSECONDS_PER_SECOND);
}

void parked_stacks_evict_all(void) {
    parked_stacks_settle();
    evict_oldest(INT64_MAX, INT64_MAX);
}

static bool lacks_room(void) {
    return resident_count >= flags.max_resident_stacks;
}

static void evict_parked_stacks(void *unused) {
    if (!lacks_room())
        return;
    parked_stacks_settle();
    int64_t kept = flags.max_resident_stacks - flags.max_resident_stacks / ROOM_DIVISOR;
    evict_oldest(resident_count - kept + 1, INT64_MAX);
}

void parked_stack_restore(Thread *caller, Continuation *continuation) {
    if (UNLIKELY(!continuation->is_resident)) {
        if (lacks_room())
            safepoint_run(caller, evict_parked_stacks, NULL);
        if (!continuation->is_resident) /* A visit may have come in between. */
            copy_in(continuation);
    }
    parked_stack_touch(continuation);
}

static void ignore_code(CompiledCode *code, void *unused) {}

void parked_stack_resume(Continuation *continuation) {
    Thread *thread = continuation->thread;
    if (LIKELY(!thread->has_missed_pauses))
        return;
    code_sweep_stack(thread, ignore_code, NULL);
    frames_mark_cards(thread);
    thread->has_missed_pauses = false;
}

void parked_stack_hold(Thread *caller, Continuation *continuation) {
    parked_stack_restore(caller, continuation);
    continuation->is_held = true;
}

void parked_stack_let_go(Continuation *continuation) {
    continuation->is_held = false;
    parked_stack_touch(continuation);
}

void parked_stack_visit(Continuation *continuation, void (*visit)(Thread *thread, void *context),
                        void *context) {
    if (!continuation->is_resident) {
        if (lacks_room())
            evict_parked_stacks(NULL);
        copy_in(continuation);
        list_as_settled(continuation, monotonic_nanoseconds());
    }
    visit(continuation->thread, context);
}

typedef struct Visit {
    void (*visit)(Thread *thread, void *context);
    void *context;
} Visit;

static void visit_if_parked(Continuation *continuation, void *context) {
    const Visit *visit = context;
    if (!is_mounted(continuation))
        parked_stack_visit(continuation, visit->visit, visit->context);
}

void parked_stacks_for_each(void (*visit)(Thread *thread, void *context), void *context) {
    parked_stacks_settle();
    continuations_for_each(visit_if_parked, &(Visit){visit, context});
}

void parked_stack_discard(Continuation *continuation) {
    drop_holdings(continuation);
    free(continuation->copy);
    continuation->copy = NULL;
}

static void visit_holdings(Continuation *continuation, void *visitor) {
    const StackHoldings *holdings = continuation->holdings;
    for (uint32_t i = 0; holdings && i < holdings->object_count; i++)
        visit_root(visitor, ref_decode(holdings->items[i]));
}

void parked_stacks_visit_roots(RootVisitor *visitor) {
    parked_stacks_settle();
    continuations_for_each(visit_holdings, visitor);
}
