/* Handlers for calls and returns. A quick call goes from one interpreted frame to the next with no C in
 * between; everything else, the first time included, is left to call_generally. */
#include "vm/code/stubs.h"
#include "vm/heap/stack_wipe.h"
#include "vm/interp/call_site.h"
#include "vm/interp/handlers/binding.h"
#include "vm/interp/handlers/operands.h"
#include "vm/interp/handlers/returning.h"
#include "vm/link/class_init.h"
#include "vm/link/interface_table.h"
#include "vm/link/known_classes.h"
#include "vm/support/low_memory.h"

#include <string.h>

static bool has_receiver_profile(const Instruction *at) {
    return at->op == OP_INVOKE_VIRTUAL || at->op == OP_INVOKE_INTERFACE;
}

static void quicken(Instruction *at, const CallTarget *target, bool is_profiled);

/* Such a call is never made quick, and so always starts by wiping the stack below it. */
static bool requests_collection(const Method *method) {
    return method->builtin && method->info->name == SYMBOL("gc") &&
           method->holder->name == SYMBOL("java/lang/Runtime");
}

static bool can_be_quick(const CallTarget *target) {
    return target->kind == CALL_STATIC ? class_is_ready(target->method->holder)
                                       : !requests_collection(target->method);
}

/* Returns true if the callee's frame is ready to run. Otherwise the call is over: its result is in place, or
 * an exception is pending. */
static __attribute__((noinline)) bool begin_any_call(Thread *thread, Instruction *at, Value *registers,
                                                     RegisterCode *code) {
    ListRecord *site = instruction_record(code, at);
    Value arguments[site->count + 1];
    for (uint32_t i = 0; i < site->count; i++)
        arguments[i] = registers[site->registers[i]];
    if (code->profiles && has_receiver_profile(at))
        profile_operand(at, code, arguments[0]);

    const CallTarget *target = &site->target;
    if (UNLIKELY(!atomic_load_explicit(&site->is_quick, memory_order_acquire))) {
        if (!call_site_link(thread, code, at))
            return false;
        if (can_be_quick(target)) {
            quicken(at, target, code->profiles != NULL);
            atomic_store_explicit(&site->is_quick, true, memory_order_release);
        }
    }
    arguments[site->count] = object_value(target->appendix);
    Method *callee = call_site_select(thread, at, target, arguments, site->count);
    if (!callee)
        return false;

    if (!site->direct_code && callee == target->method && callee->code)
        atomic_store_explicit(&site->direct_code, callee->code, memory_order_release);

    Value result;
    if (callee->compiled)
        result = call_compiled(thread, callee, arguments);
    else if (call_begin(thread, callee, arguments, frame_after(frame_of_registers(registers), code), &result))
        return true;
    if (!thread->exception)
        registers[at->a] = result;
    return false;
}

static RARE_HANDLER(call_generally) {
    publish_frame(at, registers, thread);
    const ListRecord *site = instruction_record(code, at);
    if (UNLIKELY(!atomic_load_explicit(&site->is_quick, memory_order_relaxed)))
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

/* NULL where there is any doubt. */
HANDLER_INLINE Method *select_quickly(const CallTarget *target, Value receiver, CallKind kind) {
    if (kind == CALL_STATIC)
        return target->method;
    if (UNLIKELY(!receiver.ref))
        return NULL;
    if (kind == CALL_DIRECT)
        return target->method;
    const Class *class = object_class(fleeting_object(receiver));
    if (kind == CALL_VIRTUAL)
        return low_pointer(class->vtable[target->method->dispatch_index]);
    if (target->receiver_interface && !interface_slot_find(class, target->receiver_interface))
        return NULL;
    const InterfaceSlot *slot = interface_slot_find(class, target->method->holder);
    if (UNLIKELY(!slot))
        return NULL;
    const uint32_t *methods = low_pointer(slot->methods & ~INTERFACE_SLOT_COLLIDED);
    return low_pointer(methods[target->method->dispatch_index]);
}

/* The callee's code if all that the call needs is `frame`; otherwise NULL. */
HANDLER_INLINE RegisterCode *code_to_enter(Thread *thread, const ListRecord *site, Method *callee,
                                           InterpretedFrame *frame, CallKind kind, bool is_profiled) {
    if (UNLIKELY(!callee))
        return NULL;
    RegisterCode *code = kind == CALL_STATIC || kind == CALL_DIRECT ? site->direct_code : callee->code;
    if (UNLIKELY(!code) || UNLIKELY(!frame_fits(thread, frame, code)) || UNLIKELY(thread_must_poll(thread)))
        return NULL;
    if (is_profiled) {
        if (callee->compiled || UNLIKELY(code->calls + 1 >= code->call_alarm))
            return NULL;
        code->calls++;
    }
    return code;
}

HANDLER_INLINE void copy_arguments(const Instruction *at, const ListRecord *site, const Value *registers,
                                   Value *arguments) {
    Value first = registers[at->b], second = registers[at->c];
    uint32_t count = site->count;
    arguments[0] = first;
    arguments[1] = second;
    if (count <= 2)
        return;
    arguments[2] = registers[site->registers[2]];
    arguments[3] = registers[site->registers[3]];
#pragma clang loop unroll(disable) vectorize(disable)
    for (uint32_t i = BLINDLY_COPIED; i < count; i++)
        arguments[i] = registers[site->registers[i]];
}

#define DEFINE_QUICK_CALL(name, kind, is_profiled)                                       \
    static HANDLER(name) {                                                               \
        const ListRecord *site = instruction_record(code, at);                           \
        InterpretedFrame *caller = frame_of_registers(registers);                        \
        InterpretedFrame *frame = frame_after(caller, code);                             \
        Method *callee = select_quickly(&site->target, registers[at->b], kind);          \
        RegisterCode *callee_code = code_to_enter(thread, site, callee, frame, kind, is_profiled);   \
        if (UNLIKELY(!callee_code))                                                      \
            HAND_OVER(call_generally);                                                   \
        if (is_profiled && kind != CALL_STATIC && has_receiver_profile(at))              \
            profile_operand(at, code, registers[at->b]);                                 \
        copy_arguments(at, site, registers, frame->registers);                           \
        caller->at = at;                                                                 \
        frame_open(frame, &caller->frame, callee, false);                                \
        registers = frame->registers;                                                    \
        code = callee_code;                                                              \
        RUN(first_instruction(code));                                                    \
    }

#define QUICK_KINDS(X) X(STATIC) X(DIRECT) X(VIRTUAL) X(INTERFACE)
#define AS_CALL_HANDLERS(kind)                         \
    DEFINE_QUICK_CALL(call_##kind, CALL_##kind, false) \
    DEFINE_QUICK_CALL(profile_##kind, CALL_##kind, true)
QUICK_KINDS(AS_CALL_HANDLERS)

/* Object.<init> has nothing to do unless there is a finalizer to register. */
static HANDLER(call_object_constructor) {
    Value receiver = registers[at->b];
    if (UNLIKELY(!receiver.ref || object_class(fleeting_object(receiver))->has_finalizer))
        HAND_OVER(call_generally);
    RUN(at + 1);
}

static void quicken(Instruction *at, const CallTarget *target, bool is_profiled) {
#define AS_ROW(kind) [CALL_##kind] = {call_##kind, profile_##kind},
    static const Handler handlers[][2] = {QUICK_KINDS(AS_ROW)};
    if (target->kind >= COUNT_OF(handlers) || target->appendix)
        return;
    if (target->receiver_interface && target->kind != CALL_INTERFACE)
        return;
    const Method *method = target->method;
    if (method->holder == known_classes[KNOWN_OBJECT] && method->info->name == SYMBOL("<init>"))
        instruction_set_handler(at, call_object_constructor);
    else
        instruction_set_handler(at, handlers[target->kind][is_profiled]);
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
