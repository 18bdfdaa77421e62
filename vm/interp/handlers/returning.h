/* Leaving a frame. */
#pragma once

#include "vm/interp/handlers/handler.h"

/* Makes the caller of `frame` the running frame, at its call. */
HANDLER_INLINE void switch_to_caller(const InterpretedFrame *frame, Instruction **at, Value **registers,
                                     RegisterCode **code) {
    InterpretedFrame *caller = (InterpretedFrame *)frame->frame.caller;
    *at = (Instruction *)caller->at;
    *registers = caller->registers;
    *code = atomic_load_explicit(&caller->frame.method->code, memory_order_relaxed);
}

/* Ends a handler. A call always has a register to write, even if it is void. */
#define RETURN_TO_CALLER(value)                                \
    do {                                                       \
        Value returned = (value);                              \
        InterpretedFrame *done = frame_of_registers(registers); \
        if (UNLIKELY(done->returns_to_c))                      \
            return returned;                                   \
        switch_to_caller(done, &at, &registers, &code);        \
        registers[at->a] = returned;                           \
        RUN(at + 1);                                           \
    } while (false)

/* Passes the pending exception to the caller. */
RARE_HANDLER(leave_frame_throwing);

/* For code with has_checked_end, when its frame returns or throws. May throw, in place of what is pending. */
void check_ending_frame(const Instruction *at, Value *registers, Thread *thread, const RegisterCode *code);
