#include "vm/code/interrupted.h"

#include "vm/code/code_region.h"
#include "vm/support/containers.h"

#include <string.h>

/* NULL unless the code was compiled with -XX:+DebugNonSafepoints. */
static const InlinedScope *origin_at(const CompiledCode *code, const uint8_t *address) {
    const CodeDescription *description = &code->description;
    ptrdiff_t offset = address - (const uint8_t *)code_entry(code), i = arrlen(description->ranges);
    while (i > 0 && description->ranges[i - 1].offset > offset)
        i--;
    return i > 0 ? &description->origins[description->ranges[i - 1].origin] : NULL;
}

/* Before the prologue and after the epilogue, rbp is the caller's. That goes unnoticed on a path that needs
 * no frame, and the caller is then left out of the walk. */
static const NativeFrame *link_to_caller(InterruptedWalk *stack, const ucontext_t *registers) {
    enum { PUSH_RBP = 0x55, RETURN = 0xc3 };
    static const uint8_t set_rbp[] = {0x48, 0x89, 0xe5};
    const uint8_t *instruction = interrupted_address(registers);
    NativeFrame *frame = (NativeFrame *)registers->uc_mcontext.gregs[REG_RBP];
    const void *const *top = (const void *const *)registers->uc_mcontext.gregs[REG_RSP];
    if (*instruction == PUSH_RBP || *instruction == RETURN) {
        stack->link = (NativeFrame){frame, *top};
        return &stack->link;
    }
    return memcmp(instruction, set_rbp, sizeof set_rbp) == 0 ? (const NativeFrame *)top : frame;
}

void interrupted_walk_start(InterruptedWalk *stack, const Thread *thread, const ucontext_t *registers) {
    *stack =
        (InterruptedWalk){frame_walk(thread), registers ? code_at(interrupted_address(registers)) : NULL};
    if (!stack->code)
        return;
    stack->outermost.method = stack->code->description.method;
    stack->walk.next_scope = origin_at(stack->code, interrupted_address(registers)) ?: &stack->outermost;
    stack->walk.next_compiled = link_to_caller(stack, registers);
}

Tier interrupted_walk_tier(const InterruptedWalk *stack) {
    const FrameWalk *walk = &stack->walk;
    if (!walk->scope)
        return TIER_INTERPRETER;
    const CompiledCode *code =
        walk->link ? code_returned_to(true_return_address(walk->thread, walk->link)) : stack->code;
    return code->description.tier;
}
