/* Handlers for raising, dispatching and catching exceptions. */
#include "vm/interp/debugging.h"
#include "vm/interp/handlers/binding.h"
#include "vm/interp/handlers/returning.h"
#include "vm/object/exception.h"

/* If the class that a handler names cannot be resolved, that error takes the exception's place. */
static bool range_catches(Thread *thread, const ClassFile *from, const CatchRange *range) {
    if (!range->class_index)
        return true;
    Class *caught = resolved_class(from, range->class_index);
    if (!caught) {
        Object *exception = exception_take(thread);
        caught = resolve_class(thread, from, range->class_index);
        if (!caught)
            return false;
        thread->exception = exception;
    }
    return object_is_instance(thread->exception, caught);
}

RARE_HANDLER(dispatch_exception) {
    publish_frame(at, registers, thread);
    uint32_t position = instruction_position(code, at);
    /* Compiled code then has no handlers, and leaves each exception to the interpreter. */
    if (UNLIKELY(is_debuggable))
        debugger_see_exception(thread);
    else if (code->profiles)
        code->profiles[position].has_thrown = true;
    for (const CatchRange *range = code->catches; range < code->catches + code->catch_count; range++)
        if (range->start <= position && position < range->end &&
            range_catches(thread, code->source->file, range))
            RUN(first_instruction(code) + range->handler);
    HAND_OVER(leave_frame_throwing);
}

RARE_HANDLER(leave_frame_throwing) {
    if (UNLIKELY(code->has_checked_end))
        check_ending_frame(at, registers, thread, code);
    InterpretedFrame *frame = frame_of_registers(registers);
    if (frame->returns_to_c)
        return VOID_VALUE;
    switch_to_caller(frame, &at, &registers, &code);
    HAND_OVER(dispatch_exception);
}

RARE_HANDLER(raise_null_pointer) {
    publish_frame(at, registers, thread);
    throw_null_pointer(thread);
    HAND_OVER(dispatch_exception);
}

RARE_HANDLER(raise_division_by_zero) {
    publish_frame(at, registers, thread);
    throw_division_by_zero(thread);
    HAND_OVER(dispatch_exception);
}

RARE_HANDLER(raise_index_out_of_bounds) {
    publish_frame(at, registers, thread);
    const Array *array = (Array *)value_object(registers[at->b]);
    throw_index_out_of_bounds(thread, registers[at->c].i, array->length);
    HAND_OVER(dispatch_exception);
}

RARE_HANDLER(raise_stack_overflow) {
    publish_frame(at, registers, thread);
    throw_stack_overflow(thread);
    HAND_OVER(dispatch_exception);
}

static HANDLER(run_throw) {
    if (!registers[at->b].ref)
        HAND_OVER(raise_null_pointer);
    thread->exception = value_object(registers[at->b]);
    HAND_OVER(dispatch_exception);
}

static HANDLER(run_catch) {
    registers[at->a] = object_value(exception_take(thread));
    RUN(at + 1);
}

Handler exception_handler(const Instruction *instruction) {
    return instruction->op == OP_THROW ? run_throw : run_catch;
}
