/* Interpreted frames on a thread's interpreter stack. Each lies directly after the one below it. */
#pragma once

#include "vm/interp/interpreter.h"
#include "vm/thread/safepoint.h"

static inline InterpretedFrame *frame_of_registers(Value *registers) {
    return (InterpretedFrame *)((char *)registers - offsetof(InterpretedFrame, registers));
}

static inline InterpretedFrame *frame_after(InterpretedFrame *frame, const RegisterCode *code) {
    return (InterpretedFrame *)((char *)frame + code->frame_size);
}

static inline InterpretedFrame *first_free_frame(const Thread *thread) {
    for (Frame *frame = thread->top_frame; frame; frame = frame->caller)
        if (frame->kind == FRAME_INTERPRETED)
            return frame_after((InterpretedFrame *)frame, frame->method->code);
    return (InterpretedFrame *)thread->interpreter_stack;
}

static inline bool frame_fits(const Thread *thread, InterpretedFrame *frame, const RegisterCode *code) {
    return (char *)frame_after(frame, code) <= thread->interpreter_stack_end;
}

/* The registers are left as they are: liveness keeps anything from reading one before it is written. */
static inline void frame_open(InterpretedFrame *frame, Frame *caller, Method *method, bool returns_to_c) {
    frame->frame = (Frame){.caller = caller, .method = method, .kind = FRAME_INTERPRETED};
    frame->returns_to_c = returns_to_c;
}

/* Polls and checks the native stack. Returns false with an exception pending. */
MUST_CHECK static inline bool thread_enter_method(Thread *thread) {
    uintptr_t stack_pointer = (uintptr_t)__builtin_frame_address(0);
    return LIKELY(stack_pointer >= atomic_load_explicit(&thread->stack_limit, memory_order_relaxed)) ||
           thread_check_stack(thread, stack_pointer);
}

/* Starts a call from thread->top_frame of anything but the method's compiled code, unless that appears
 * meanwhile. Returns true with `frame` open and ready to run, or false when the call is already over, with
 * `result` set or an exception pending. `arguments` are on the native stack, where a collection sees them. */
MUST_CHECK bool call_begin(Thread *thread, Method *method, Value *arguments, InterpretedFrame *frame,
                           Value *result);
