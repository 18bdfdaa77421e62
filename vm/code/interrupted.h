/* Walking a thread's own Java stack from a signal handler. That is sound where the signal came in compiled
 * code, and wherever a safepoint could be. Elsewhere the interpreter may not have published its frames. */
#pragma once

#include "vm/code/compiled_code.h"

#include <ucontext.h>

typedef struct InterruptedWalk {
    FrameWalk walk;
    const CompiledCode *code; /* That the signal came in, if any. */
    InlinedScope outermost;
    NativeFrame link;
} InterruptedWalk;

static inline const uint8_t *interrupted_address(const ucontext_t *registers) {
    return (const uint8_t *)registers->uc_mcontext.gregs[REG_RIP];
}

/* The walk points into itself, and so cannot be copied. `registers` may be NULL, for a plain walk. */
void interrupted_walk_start(InterruptedWalk *stack, const Thread *thread, const ucontext_t *registers);

/* Whether the walk's present activation is in the interrupted frame, whose position is not known. */
static inline bool interrupted_walk_is_adrift(const InterruptedWalk *stack) {
    return stack->walk.scope && !stack->walk.link;
}

/* The tier of the present activation, which for a native method is the interpreter. */
Tier interrupted_walk_tier(const InterruptedWalk *stack);
