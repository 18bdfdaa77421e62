/* Continuations, on which virtual threads run. Each has a Thread and both stacks of its own (slices.h). While
 * it is mounted, that Thread is the guest of the one that entered it, and borrows its carrier. A yield
 * switches stacks and copies nothing, so it works through the C frames of the interpreter and of a monitor.
 *
 * The library lets one thread at a time use a continuation. Others look at it only with the world stopped. */
#pragma once

#include "vm/thread/thread.h"
#include "vm/thread/waiter.h"

typedef struct Method Method;

typedef enum ContinuationKind {
    CONTINUATION_PLAIN,   /* Locks as its host, and a stack trace goes on into the host's frames. */
    CONTINUATION_VIRTUAL, /* A virtual thread that a monitor pins, as in JDK 21. */
    CONTINUATION_VIRTUAL_WITH_MONITORS,
} ContinuationKind;

/* Records are reused but never freed, so a concurrent marker may read one at any time. */
struct Continuation {
    Object *object;  /* The jdk.internal.vm.Continuation; NULL while the record is free. */
    Thread *thread;  /* In its slice, so there only while that is resident. */
    uint32_t number; /* Of the record. */
    ContinuationKind kind : 8;
    Waiter waiter;     /* Not on the stack, since others use it while that is away. */
    Object *successor; /* A virtual thread that the host must unblock, straight after the yield. */
    struct Continuation *next_free;

    /* See parked_stacks.h. */
    bool is_touched, is_resident, is_listed, is_held;
    struct Continuation *next_touched;
    TAILQ_ENTRY(Continuation) settled;
    int64_t settled_at;
    struct StackHoldings *holdings;
    struct StackCopy *copy;
};

/* The values are the library's. */
typedef enum PinReason {
    NOT_PINNED = 0,
    PINNED_ON_REQUEST = 2,
    PINNED_BY_C = 3,
    PINNED_BY_MONITOR = 4
} PinReason;

/* NULL unless it has started and is not done. */
Continuation *continuation_of(const Object *object);

/* A hint that it will soon run here. It may last have run on another processor. */
void continuation_prefetch(const Object *object);

/* Runs it until it yields or is done, and returns whether it has yielded. A first run calls
 * `entry(object, false)`, and what that throws is left pending on the host. */
bool continuation_run(Thread *host, Object *object, ContinuationKind kind, Method *entry);

PinReason continuation_pin_reason(const Thread *guest);

/* For a guest that is not pinned. It returns on whichever carrier mounts it next. */
void continuation_yield(Thread *guest);

/* Visits the records that are in use. The world is stopped. */
void continuations_for_each(void (*visit)(Continuation *continuation, void *context), void *context);

/* After a full marking: frees those that are parked, and can never be resumed. */
void continuations_free_dead(void);
