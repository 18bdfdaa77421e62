/* Handlers for the few methods whose frames need a look when they end: those that count their locks, those
 * that may use the stack's reserve, and all that are debuggable. */
#include "vm/interp/counted_locks.h"
#include "vm/interp/debugging.h"
#include "vm/interp/handlers/binding.h"
#include "vm/interp/handlers/returning.h"
#include "vm/thread/stack_reserve.h"

void check_ending_frame(const Instruction *at, Value *registers, Thread *thread, const RegisterCode *code) {
    publish_frame(at, registers, thread);
    if (is_debuggable)
        tell_of_ending_frame(at, registers, thread, code);
    if (code->counts_locks)
        counted_locks_end_frame(thread, thread->top_frame);
    if (thread->is_using_reserve && method_may_use_reserve(code->method))
        stack_reserve_end_frame(thread);
}

static HANDLER(return_checked) {
    check_ending_frame(at, registers, thread, code);
    if (UNLIKELY(thread->exception))
        HAND_OVER(leave_frame_throwing);
    HAND_OVER(call_handler(at));
}

static HANDLER(lock_counted) {
    Object *object = value_object(registers[at->b]);
    if (!object)
        HAND_OVER(raise_null_pointer);
    publish_frame(at, registers, thread);
    if (at->op == OP_MONITOR_ENTER)
        counted_lock_enter(thread, thread->top_frame, object);
    else if (!counted_lock_exit(thread, thread->top_frame, object))
        HAND_OVER(dispatch_exception);
    RUN(at + 1);
}

Handler checked_frame_handler(const RegisterCode *code, const Instruction *instruction) {
    if (instruction->op == OP_RETURN)
        return return_checked;
    bool is_lock = instruction->op == OP_MONITOR_ENTER || instruction->op == OP_MONITOR_EXIT;
    if (is_lock && code->counts_locks)
        return lock_counted;
    return is_debuggable ? debugger_handler(instruction) : NULL;
}
