/* Entering the interpreter from C and from compiled code. */
#include "vm/code/compiled_code.h"
#include "vm/code/stubs.h"
#include "vm/compiler_hooks.h"
#include "vm/heap/root_visitor.h"
#include "vm/interp/c_code.h"
#include "vm/interp/handlers/handler.h"
#include "vm/object/exception.h"
#include "vm/thread/stack.h"
#include "vm/thread/stack_reserve.h"

#include <stdlib.h>
#include <string.h>

static RegisterCode *translate_on_first_call(Thread *thread, Method *method) {
    if (!(method->info->access & JVM_ACC_ABSTRACT))
        return method_register_code(thread, method);
    char *name = method_external_name(method);
    throw_new(thread, EXC_ABSTRACT_METHOD, "'%s'", name);
    free(name);
    return NULL;
}

bool call_begin(Thread *thread, Method *method, Value *arguments, InterpretedFrame *frame, Value *result) {
    *result = VOID_VALUE;
    if (!thread_enter_method(thread))
        return false;
    if (has_c_code(method)) {
        *result = call_c_code(thread, method, arguments);
        return false;
    }
    RegisterCode *code = method->code;
    if (!code && !(code = translate_on_first_call(thread, method)))
        return false;
    if (code->profiles && profile_count_call(code) && !code_is_held_back) {
        compiler_hooks->method_is_hot(thread, code);
        if (UNLIKELY(method->code != code)) /* It has been redefined meanwhile. */
            return call_begin(thread, method, arguments, frame, result);
        if (method->compiled) {
            *result = call_compiled(thread, method, arguments);
            return false;
        }
    }
    if (!frame_fits(thread, frame, code) &&
        !(stack_reserve_open(thread) && frame_fits(thread, frame, code))) {
        throw_stack_overflow(thread);
        return false;
    }
    frame_open(frame, thread->top_frame, method, false);
    for (uint32_t i = 0; i < method->argument_count; i++)
        frame->registers[i] = value_take(&arguments[i]);
    return true;
}

/* Runs from `handler` until the frame that returns to C is done. */
static Value run(Thread *thread, InterpretedFrame *frame, Instruction *at, Handler handler) {
    Frame *caller = thread->top_frame;
    Value result = handler(at, frame->registers, thread, frame->frame.method->code);
    thread->top_frame = caller;
    return result;
}

Value interpreter_call(Thread *thread, Method *method, Value *arguments) {
    InterpretedFrame *frame = first_free_frame(thread);
    Value result;
    if (!call_begin(thread, method, arguments, frame, &result))
        return result;
    frame->returns_to_c = true;
    Instruction *first = first_instruction(method->code);
    return run(thread, frame, first, instruction_handler(first));
}

/* Returns the handler that goes on in `*innermost`, which is NULL if not even the first frame fits. */
static Handler push_frames(Thread *thread, const Resumption *resumption, InterpretedFrame **innermost) {
    InterpretedFrame *next = first_free_frame(thread);
    *innermost = NULL;
    for (const ResumedFrame *resumed = resumption->frames; resumed < resumption->frames + resumption->count;
         resumed++) {
        const RegisterCode *code = resumed->method->code;
        if ((char *)frame_after(next, code) > thread->interpreter_stack_end + ROOM_TO_DEOPTIMIZE)
            return raise_stack_overflow;
        frame_open(next, *innermost ? &(*innermost)->frame : thread->top_frame, resumed->method, !*innermost);
        next->at = &code->instructions[resumed->position];
        for (uint32_t i = 0; i < code->register_count; i++)
            next->registers[i] = value_take(&resumed->registers[i]);
        *innermost = next;
        next = frame_after(next, code);
    }

    InterpretedFrame *frame = *innermost;
    if (resumption->mode == RESUME_THROWING)
        return dispatch_exception;
    if (resumption->mode == RESUME_IN_LOOP_CODE)
        return enter_loop_code;
    if (resumption->mode == RESUME_AFTER) {
        if (instruction_has_result(frame->at))
            frame->registers[frame->at->a] = resumption->result;
        frame->at++;
    }
    return instruction_handler(frame->at);
}

Value interpreter_resume(Thread *thread, const Resumption *resumption) {
    InterpretedFrame *innermost;
    Handler handler = push_frames(thread, resumption, &innermost);
    if (innermost)
        return run(thread, innermost, (Instruction *)innermost->at, handler);
    throw_stack_overflow(thread);
    return VOID_VALUE;
}

/* The first frame fits, since it takes the place of the one that entered the loop's code. */
void interpreter_resume_on_return(Thread *thread, const Resumption *resumption) {
    thread->resumed_handler = (const void *)push_frames(thread, resumption, &thread->resumed_frame);
}

typedef struct FrameVisit {
    const InterpretedFrame *frame;
    RootVisitor *visitor;
} FrameVisit;

/* Unverified code may leave anything in a register, so the collector is not asked to trust it. */
static void visit_register(uint32_t number, void *context) {
    const FrameVisit *visit = context;
    visit_possible_ref(visit->visitor, visit->frame->registers[number].ref);
}

void interpreted_frame_visit_roots(const InterpretedFrame *frame, RootVisitor *visitor) {
    const RegisterCode *code = frame->frame.method->code;
    live_references_for_each(code, instruction_position(code, frame->at), visit_register,
                             &(FrameVisit){frame, visitor});
}
