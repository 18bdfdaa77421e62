/* Soft and weak references are cleared before finalizable objects are revived, and phantom ones after.
 * A minor collection takes every old object to be alive, so it settles only references to young ones. */
#include "vm/heap/references.h"

#include "vm/classlib_hooks.h"
#include "vm/heap/moving.h"
#include "vm/heap/root_visitor.h"
#include "vm/support/clock.h"
#include "vm/support/containers.h"
#include "vm/thread/safepoint.h"

static Object *_Atomic pending;
static pthread_mutex_t pending_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t pending_changed = PTHREAD_COND_INITIALIZER;

/* SoftReference.get stamps a reference with that class's static clock, which each collection advances.
 * The clock starts when a collection first meets a soft reference. */
static const Class *_Atomic soft_reference_class;
static int64_t soft_clock_start, soft_clock;
static atomic_bool kept_soft;

bool pending_references_exist(void) {
    return pending != NULL;
}

/* Settling links old references without a cycle seeing it, so each is a root, and not just the first. */
void pending_references_visit(RootVisitor *visitor, bool only_first) {
    for (Object *next = pending; next; next = field_load(next, classlib_layout.reference_discovered)) {
        visit_root(visitor, next);
        if (only_first)
            return;
    }
}

Object *pending_references_take(void) {
    return atomic_exchange(&pending, NULL);
}

/* The lock is held only in the safe state, where no safepoint stops a thread, so the collector can take it.
 */
void pending_references_await(Thread *thread) {
    thread_enter_safe(thread);
    pthread_mutex_lock(&pending_lock);
    while (!pending)
        pthread_cond_wait(&pending_changed, &pending_lock);
    pthread_mutex_unlock(&pending_lock);
    thread_leave_safe(thread);
}

static void make_pending(Object *reference) {
    field_store(reference, classlib_layout.reference_discovered, pending);
    atomic_store_explicit(&pending, reference, memory_order_relaxed);
}

static void announce_pending(void) {
    pthread_mutex_lock(&pending_lock);
    if (pending)
        pthread_cond_broadcast(&pending_changed);
    pthread_mutex_unlock(&pending_lock);
}

void references_forget_kept_soft(void) {
    kept_soft = false;
}

static bool keeps_soft_reference(const Object *reference, int64_t soft_idle_limit) {
    if (!soft_reference_class) {
        const Class *class = object_class(reference);
        while (class->super->shape == SHAPE_SOFT_REFERENCE)
            class = class->super;
        soft_reference_class = class;
    }
    int64_t idle = soft_clock - FIELD_AT(int64_t, reference, classlib_layout.soft_reference_timestamp);
    bool keeps = soft_idle_limit != KEEP_NO_SOFT_REFERENCE && idle < soft_idle_limit;
    if (keeps && !kept_soft)
        kept_soft = true;
    return keeps;
}

static void advance_soft_clock(void) {
    if (!soft_reference_class)
        return;
    int64_t now = monotonic_nanoseconds();
    if (!soft_clock_start)
        soft_clock_start = now;
    soft_clock = (now - soft_clock_start) / NANOSECONDS_PER_MILLISECOND;
    FIELD_AT(int64_t, soft_reference_class->mirror, classlib_layout.soft_reference_clock) = soft_clock;
}

/* A FinalReference keeps its referent for the finalizer; `next` shows that it has been settled. */
static bool final_reference_is_settled(const Object *reference) {
    return field_load(reference, classlib_layout.reference_next) != NULL;
}

bool reference_holds_strongly(Object *reference, int64_t soft_idle_limit) {
    switch (object_class(reference)->shape) {
    case SHAPE_SOFT_REFERENCE: return keeps_soft_reference(reference, soft_idle_limit);
    case SHAPE_FINAL_REFERENCE: return final_reference_is_settled(reference);
    default: return false;
    }
}

bool references_kept_soft(void) {
    return kept_soft;
}

/* Also follows a referent that has moved. */
static Object *dead_referent(Object *reference) {
    Object *referent = field_load(reference, classlib_layout.reference_referent);
    if (!referent || object_survives(referent))
        return NULL;
    Object *moved = object_after_moving(referent);
    if (moved == referent)
        return referent;
    ref_store_unmarked(&FIELD_AT(Ref, reference, classlib_layout.reference_referent), ref_encode(moved));
    return NULL;
}

static void clear_if_dead(Object *reference) {
    if (dead_referent(reference)) {
        field_store(reference, classlib_layout.reference_referent, NULL);
        make_pending(reference);
    }
}

static void revive_if_dead(Tracer *tracer, Object *reference) {
    Object *referent = dead_referent(reference);
    if (referent && !final_reference_is_settled(reference)) {
        field_store(reference, classlib_layout.reference_next, reference);
        make_pending(reference);
        tracer_add(tracer, referent);
    }
}

void references_settle(Tracer *tracer) {
    /* Revived objects may hold more references, which the tracer appends. */
    for (ptrdiff_t next = 0; next < arrlen(tracer->references); tracer_finish(tracer)) {
        for (; next < arrlen(tracer->references); next++) {
            Object *reference = tracer->references[next];
            ClassShape shape = object_class(reference)->shape;
            if (shape == SHAPE_FINAL_REFERENCE)
                revive_if_dead(tracer, reference);
            else if (shape != SHAPE_PHANTOM_REFERENCE)
                clear_if_dead(reference);
        }
    }
    for (ptrdiff_t i = 0; i < arrlen(tracer->references); i++) {
        if (object_class(tracer->references[i])->shape == SHAPE_PHANTOM_REFERENCE)
            clear_if_dead(tracer->references[i]);
    }
    advance_soft_clock();
    announce_pending();
}
