/* The interpreter is a handler for each instruction. A handler does its work and tail-calls the next one, so
 * the state stays in machine registers and the native stack never grows.
 *
 * An instruction that needs resolving starts with a handler that does so, stores what it learnt, and only
 * then swaps in a quick one. Racing threads store the same values. The first handler stays correct for
 * good, so a quick one may hand over to it whatever is rare.
 *
 * A register is always written whole, which lets a later read of any width be forwarded from the store. */
#pragma once

#include "vm/interp/frames.h"
#include "vm/interp/records.h"

#define HANDLER_PARAMETERS Instruction *at, Value *registers, Thread *thread, RegisterCode *code

typedef Value(__attribute__((preserve_none)) * Handler)(HANDLER_PARAMETERS);

/* The section is for is_in_interpreter. */
#define HANDLER(name) __attribute__((preserve_none, section("lungo_handlers"))) Value name(HANDLER_PARAMETERS)
#define RARE_HANDLER(name) __attribute__((noinline)) HANDLER(name)
#define HANDLER_INLINE static inline __attribute__((always_inline))

/* The two ways in which a handler ends: passing its instruction to another handler, or running another. */
#define HAND_OVER(handler) __attribute__((musttail)) return (handler)(at, registers, thread, code)
#define RUN(instruction)                    \
    do {                                    \
        at = (instruction);                 \
        HAND_OVER(instruction_handler(at)); \
    } while (false)

static inline Handler instruction_handler(const Instruction *instruction) {
    return (Handler)atomic_load_explicit(&instruction->handler, memory_order_acquire);
}

static inline void instruction_set_handler(Instruction *instruction, Handler handler) {
    atomic_store_explicit(&instruction->handler, (const void *)handler, memory_order_release);
}

/* Must come before anything that can stop, throw or walk the stack. */
static inline void publish_frame(const Instruction *at, Value *registers, Thread *thread) {
    InterpretedFrame *frame = frame_of_registers(registers);
    frame->at = at;
    thread->top_frame = &frame->frame;
}

/* Goes on with the pending exception, which the instruction raised. */
RARE_HANDLER(dispatch_exception);

/* Finishes the frame in the code for the loop that starts at the instruction, or runs on if there is none. */
RARE_HANDLER(enter_loop_code);

/* These make an exception from the instruction's operands, and dispatch it. */
RARE_HANDLER(raise_null_pointer);
RARE_HANDLER(raise_division_by_zero);
RARE_HANDLER(raise_index_out_of_bounds);
RARE_HANDLER(raise_stack_overflow);
