/* The handler that can make any call, and those for returns. */
#include "vm/interp/handlers/calls.h"

#include "vm/code/stubs.h"
#include "vm/heap/stack_wipe.h"
#include "vm/interp/call_site.h"
#include "vm/interp/handlers/binding.h"
#include "vm/interp/handlers/operands.h"
#include "vm/interp/handlers/returning.h"
#include "vm/link/class_init.h"

/* Such a call never settles, and so always starts by wiping the stack below it. */
static bool requests_collection(const Method *method) {
    return method->builtin && method->info->name == SYMBOL("gc") &&
           method->holder->name == SYMBOL("java/lang/Runtime");
}

static bool can_settle(const CallTarget *target) {
    return target->kind == CALL_STATIC ? class_is_ready(target->method->holder)
                                       : !requests_collection(target->method);
}

/* Returns true if the callee's frame is ready to run. Otherwise the call is over: its result is in place, or
 * an exception is pending. */
static __attribute__((noinline)) bool begin_any_call(Thread *thread, Instruction *at, Value *registers,
                                                     RegisterCode *code) {
    ListRecord *site = instruction_record(code, at);
    VALUES_ON_STACK(arguments, site->count);
    for (uint32_t i = 0; i < site->count; i++)
        arguments[i] = registers[site->registers[i]];
    if (code->profiles && has_receiver_profile(at))
        profile_operand(at, code, arguments[0]);

    const CallTarget *target = &site->target;
    if (UNLIKELY(!atomic_load_explicit(&site->is_settled, memory_order_acquire))) {
        if (!call_site_link(thread, code, at))
            return false;
        if (can_settle(target))
            atomic_store_explicit(&site->is_settled, true, memory_order_release);
    }
    arguments[site->count] = object_value(target->appendix);
    Method *callee = call_site_select(thread, at, target, arguments, site->count);
    if (!callee)
        return false;

    if (UNLIKELY(!site->is_quickened) && site->is_settled)
        call_quicken(at, code, callee, arguments[0]);

    Value result;
    if (callee->compiled)
        result = call_compiled(thread, callee, arguments);
    else if (call_begin(thread, callee, arguments, frame_after(frame_of_registers(registers), code), &result))
        return true;
    if (!thread->exception)
        registers[at->a] = result;
    return false;
}

RARE_HANDLER(call_generally) {
    publish_frame(at, registers, thread);
    const ListRecord *site = instruction_record(code, at);
    if (UNLIKELY(!atomic_load_explicit(&site->is_settled, memory_order_relaxed)))
        wipe_stack_below();
    if (begin_any_call(thread, at, registers, code)) {
        InterpretedFrame *frame = frame_after(frame_of_registers(registers), code);
        registers = frame->registers;
        code = frame->frame.method->code;
        RUN(first_instruction(code));
    }
    if (thread->exception)
        HAND_OVER(dispatch_exception);
    RUN(at + 1);
}

/* The type, and the result made of the Value b. */
#define RESULTS(X)                       \
    X(VOID, VOID_VALUE)                  \
    X(BOOLEAN, int_value(b.i & 1))       \
    X(BYTE, int_value((int8_t)b.i))      \
    X(CHAR, int_value((uint16_t)b.i))    \
    X(SHORT, int_value((int16_t)b.i))    \
    X(INT, b)

#define AS_RETURN_HANDLER(type, result)                     \
    static HANDLER(return_##type) {                         \
        Value __attribute__((unused)) b = registers[at->b]; \
        RETURN_TO_CALLER(result);                           \
    }
RESULTS(AS_RETURN_HANDLER)

Handler call_handler(const Instruction *instruction) {
#define AS_RETURN_ROW(type, result) [TYPE_##type] = return_##type,
    static const Handler returns[] = {RESULTS(AS_RETURN_ROW)};
    if (instruction->op != OP_RETURN)
        return call_generally;
    return returns[instruction->type < TYPE_INT ? instruction->type : TYPE_INT];
}
