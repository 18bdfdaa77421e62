/* Calling a builtin or a native method, from the interpreter or from compiled code. */
#pragma once

#include "vm/code/frame.h"
#include "vm/jni/native_call.h"
#include "vm/link/member.h"
#include "vm/thread/mapping_faults.h"
#include "vm/thread/safepoint.h"

static inline bool has_c_code(const Method *method) {
    return method->builtin || method_is_native(method);
}

static inline void c_code_begin(Thread *thread, Method *method, Frame *frame) {
    *frame = (Frame){.caller = thread->top_frame, .method = method, .kind = FRAME_NATIVE};
    thread->top_frame = frame;
}

static inline void c_code_end(Thread *thread, const Frame *frame) {
    if (UNLIKELY(thread_has_faulted(thread)))
        throw_mapping_fault(thread);
    if (UNLIKELY(thread->is_suspended))
        thread_await_resume(thread);
    thread->top_frame = frame->caller;
}

/* The caller has checked the stack. */
static inline Value call_c_code(Thread *thread, Method *method, const Value *arguments) {
    Frame frame;
    c_code_begin(thread, method, &frame);
    Value result =
        method->builtin ? method->builtin(thread, arguments) : native_call(thread, method, arguments);
    c_code_end(thread, &frame);
    return result;
}
