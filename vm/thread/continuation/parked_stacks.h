/* The stacks of continuations that are not mounted. One that has run since the world last looked is touched.
 * Settling it reads its frames once, and notes what it holds: objects, which become pinned and old, and
 * compiled code. From then on no pause visits it. A full collection reaches those objects through the
 * Continuation object.
 *
 * A settled stack may be evicted: copied out, with its pages released, until it is restored at the same
 * address. */
#pragma once

#include "vm/thread/continuation/continuation.h"

typedef struct StackHoldings {
    char *end; /* Of the interpreter's frames, whose sizes cannot be read in the midst of a redefinition. */
    uint32_t object_count, code_count;
    uint32_t items[]; /* The Refs, and then the low address of each frame's code. */
} StackHoldings;

/* Whoever has the use of a continuation calls this after it has changed, before the next safepoint. */
void parked_stack_touch(Continuation *continuation);

/* Makes its slice resident, until the next safepoint. May first stop the world, to make room. */
void parked_stack_restore(Thread *caller, Continuation *continuation);

/* For a guest about to go on: catches up with what pauses have done to the stacks that they visit. */
void parked_stack_resume(Continuation *continuation);

/* Between these two, the caller may walk the frames of a parked continuation. */
void parked_stack_hold(Thread *caller, Continuation *continuation);
void parked_stack_let_go(Continuation *continuation);

/* The rest need the world to be stopped. */

void parked_stacks_settle(void);

/* Evicts a few of those that have long been settled, or all. */
void parked_stacks_evict_stale(void);
void parked_stacks_evict_all(void);

/* Restores a parked stack for the time of the visit, which may change its frames' methods. */
void parked_stack_visit(Continuation *continuation, void (*visit)(Thread *thread, void *context),
                        void *context);
void parked_stacks_for_each(void (*visit)(Thread *thread, void *context), void *context);

/* Drops all that is kept for a stack that will not run again. */
void parked_stack_discard(Continuation *continuation);

/* For a heap dump. */
void parked_stacks_visit_roots(RootVisitor *visitor);
