/* Handlers for calls that are linked. Each pairs a way of selecting the callee with a way of running it, and
 * leaves whatever is rare to call_generally. */
#include "vm/classlib_hooks.h"
#include "vm/interp/handlers/binding.h"
#include "vm/interp/handlers/calls.h"
#include "vm/interp/handlers/operands.h"
#include "vm/link/interface_table.h"
#include "vm/link/known_classes.h"
#include "vm/link/routine.h"
#include "vm/support/low_memory.h"
#include "vm/support/sanitizer.h"

/* How a site knows that its one callee is the right one. */
#define CHECKS(X, ...) X(STATIC, __VA_ARGS__) X(DIRECT, __VA_ARGS__) X(NOT_OVERRIDDEN, __VA_ARGS__) X(SAME_CLASS, __VA_ARGS__)

/* What it does then. All but the first need no frame. */
#define BODIES(X) X(FRAME) X(CONSTANT) X(ROUTINE) X(GET_BOOLEAN) X(GET_INT) X(GET_LONG)

#define AS_CHECK(check, unused) CHECK_##check,
#define AS_BODY(body) BODY_##body,
typedef enum Check { CHECKS(AS_CHECK, 0) CHECK_COUNT } Check;
typedef enum Body { BODIES(AS_BODY) BODY_COUNT } Body;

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

/* Whether all that the call needs is `frame`. If so, it has been counted. */
HANDLER_INLINE bool can_enter(Thread *thread, RegisterCode *callee, InterpretedFrame *frame,
                              bool is_profiled) {
    if (UNLIKELY(!frame_fits(thread, frame, callee)) || UNLIKELY(thread_must_poll(thread)))
        return false;
    if (is_profiled) {
        if (callee->method->compiled || UNLIKELY(callee->calls + 1 >= callee->call_alarm))
            return false;
        callee->calls++;
    }
    return true;
}

HANDLER_INLINE void count_receiver(const Instruction *at, const Value *registers, const RegisterCode *code,
                                   bool is_profiled) {
    if (is_profiled && has_receiver_profile(at))
        profile_operand(at, code, registers[at->b]);
}

/* Ends a handler. */
#define ENTER(callee_code, is_profiled)                                \
    do {                                                               \
        RegisterCode *entered = (callee_code);                         \
        InterpretedFrame *caller = frame_of_registers(registers);      \
        InterpretedFrame *frame = frame_after(caller, code);           \
        if (!can_enter(thread, entered, frame, is_profiled))           \
            HAND_OVER(call_generally);                                 \
        count_receiver(at, registers, code, is_profiled);              \
        copy_arguments(at, site, registers, frame->registers);         \
        caller->at = at;                                               \
        frame_open(frame, &caller->frame, entered->method, false);     \
        registers = frame->registers;                                  \
        code = entered;                                                \
        RUN(first_instruction(code));                                  \
    } while (false)

/* NULL where there is any doubt. */
HANDLER_INLINE Method *select_by_table(const CallTarget *target, Value receiver, CallKind kind) {
    if (UNLIKELY(!receiver.ref))
        return NULL;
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

#define DEFINE_TABLE_CALL(name, kind, is_profiled)                                \
    static HANDLER(name) {                                                        \
        const ListRecord *site = instruction_record(code, at);                    \
        Method *callee = select_by_table(&site->target, registers[at->b], kind);  \
        if (UNLIKELY(!callee || !callee->code))                                   \
            HAND_OVER(call_generally);                                            \
        ENTER(callee->code, is_profiled);                                         \
    }

DEFINE_TABLE_CALL(call_virtual_table, CALL_VIRTUAL, false)
DEFINE_TABLE_CALL(profile_virtual_table, CALL_VIRTUAL, true)
DEFINE_TABLE_CALL(call_interface_table, CALL_INTERFACE, false)
DEFINE_TABLE_CALL(profile_interface_table, CALL_INTERFACE, true)

static Handler table_handler(const CallTarget *target, const RegisterCode *code) {
    if (target->kind == CALL_VIRTUAL)
        return code->profiles ? profile_virtual_table : call_virtual_table;
    return code->profiles ? profile_interface_table : call_interface_table;
}

/* A site that has met a second callee goes by the tables from then on. */
static RARE_HANDLER(call_another) {
    const ListRecord *site = instruction_record(code, at);
    if (registers[at->b].ref)
        instruction_set_handler(at, table_handler(&site->target, code));
    HAND_OVER(call_generally);
}

HANDLER_INLINE bool passes(const ListRecord *site, Value receiver, Check check) {
    if (check == CHECK_STATIC)
        return true;
    if (!receiver.ref)
        return false;
    if (check == CHECK_NOT_OVERRIDDEN)
        return !site->target.method->is_overridden;
    return check == CHECK_DIRECT ||
           ((Object *)fleeting_object(receiver))->class_word == site->cached_class_word;
}

NO_SIGNATURE_CHECKS HANDLER_INLINE int64_t run_routine(const Instruction *at, const ListRecord *site,
                                                       const Value *registers) {
    typedef int64_t (*Function)(uint64_t, uint64_t, ...);
    Function function = (Function)site->cached.routine;
    if (site->count <= 2)
        return function(registers[at->b].bits, registers[at->c].bits);
#define ARGUMENT(index) registers[site->registers[index < site->count ? index : 0]].bits
    return function(ARGUMENT(0), ARGUMENT(1), ARGUMENT(2), ARGUMENT(3), ARGUMENT(4), ARGUMENT(5));
#undef ARGUMENT
}

HANDLER_INLINE Value result_in_place(const Instruction *at, const ListRecord *site, const Value *registers,
                                     Body body) {
    if (body == BODY_CONSTANT)
        return site->cached.constant;
    if (body == BODY_ROUTINE)
        return long_value(run_routine(at, site, registers));
    JavaType type = body == BODY_GET_BOOLEAN ? TYPE_BOOLEAN : body == BODY_GET_INT ? TYPE_INT : TYPE_LONG;
    return value_load((char *)fleeting_object(registers[at->b]) + site->cached.field_offset, type);
}

#define DEFINE_CALL(name, check, body, is_profiled)                      \
    static HANDLER(name) {                                               \
        const ListRecord *site = instruction_record(code, at);           \
        if (UNLIKELY(!passes(site, registers[at->b], check)))            \
            HAND_OVER(call_another);                                     \
        if (body == BODY_FRAME)                                          \
            ENTER(site->cached.code, is_profiled);               \
        Value result = result_in_place(at, site, registers, body);       \
        if (body == BODY_ROUTINE && UNLIKELY(result.j == ROUTINE_DECLINES)) \
            HAND_OVER(call_generally);                                   \
        count_receiver(at, registers, code, is_profiled);                \
        registers[at->a] = result;                                       \
        RUN(at + 1);                                                     \
    }

#define AS_HANDLERS(check, body)                                              \
    DEFINE_CALL(call_##check##_##body, CHECK_##check, BODY_##body, false)     \
    DEFINE_CALL(profile_##check##_##body, CHECK_##check, BODY_##body, true)
#define AS_BODY_HANDLERS(body) CHECKS(AS_HANDLERS, body)
BODIES(AS_BODY_HANDLERS)

/* Object.<init> has nothing to do unless there is a finalizer to register. */
static HANDLER(call_object_constructor) {
    Value receiver = registers[at->b];
    if (UNLIKELY(!receiver.ref || object_class(fleeting_object(receiver))->has_finalizer))
        HAND_OVER(call_generally);
    RUN(at + 1);
}

static Body getter_body(JavaType type) {
    unsigned size_shift = type_size_shift(type);
    return size_shift == 3 ? BODY_GET_LONG : size_shift == 2 ? BODY_GET_INT : BODY_FRAME;
}

/* Recognizes the methods that return nothing, a constant or a field of their receiver. */
static Body trivial_body(ListRecord *site, const RegisterCode *callee) {
    const Instruction *first = first_instruction(callee), *last = first + callee->length - 1;
    if (callee->length > 2 || last->op != OP_RETURN || callee->has_checked_end)
        return BODY_FRAME;
    if (callee->length == 1)
        return last->type == TYPE_VOID ? BODY_CONSTANT : BODY_FRAME;
    if (last->type == TYPE_VOID || last->b != first->a)
        return BODY_FRAME;
    if (first->op == OP_CONST) {
        site->cached.constant = constant_in(first);
        bool needs_no_narrowing = last->type >= TYPE_INT || (uint32_t)site->cached.constant.i <= 1;
        return needs_no_narrowing ? BODY_CONSTANT : BODY_FRAME;
    }
    bool is_getter = first->op == OP_GET_FIELD && first->b == 0 && !method_is_static(callee->method) &&
                     first->type == last->type && field_access_is_linked(first);
    if (!is_getter)
        return BODY_FRAME;
    site->cached.field_offset = first->cache;
    return first->type == TYPE_BOOLEAN ? BODY_GET_BOOLEAN : getter_body(first->type);
}

static const Routine *usable_routine(const Method *callee, bool is_profiled) {
    const Routine *routine = classlib_hooks.find_routine ? classlib_hooks.find_routine(callee)
                                                         : NULL; /* No library in unit tests. */
    return routine && !(is_profiled && routine->use == ROUTINE_FOR_CLIENT) ? routine : NULL;
}

/* Fills in the site's cache. Returns BODY_COUNT if only call_generally can run the callee. */
static Body choose_body(ListRecord *site, const Method *callee, bool is_profiled) {
    const Routine *routine = usable_routine(callee, is_profiled);
    if (routine) {
        site->cached.routine = routine->function;
        return BODY_ROUTINE;
    }
    if (!callee->code)
        return BODY_COUNT;
    Body body = trivial_body(site, callee->code);
    if (body == BODY_FRAME)
        site->cached.code = callee->code;
    return body;
}

static Check choose_check(ListRecord *site, const Method *callee, Value receiver) {
    const CallTarget *target = &site->target;
    if (target->kind == CALL_STATIC || target->kind == CALL_DIRECT)
        return target->kind == CALL_STATIC ? CHECK_STATIC : CHECK_DIRECT;
    if (target->kind == CALL_VIRTUAL && callee == target->method && !callee->is_overridden)
        return CHECK_NOT_OVERRIDDEN;
    site->cached_class_word = value_object(receiver)->class_word;
    return CHECK_SAME_CLASS;
}

static Handler choose_handler(ListRecord *site, const RegisterCode *code, const Method *callee,
                              Value receiver) {
#define AS_CELL(check, body) [BODY_##body][CHECK_##check] = {call_##check##_##body, profile_##check##_##body},
#define AS_ROW(body) CHECKS(AS_CELL, body)
    static const Handler handlers[BODY_COUNT][CHECK_COUNT][2] = {BODIES(AS_ROW)};
    if (callee->holder == known_classes[KNOWN_OBJECT] && callee->info->name == SYMBOL("<init>") &&
        method_is_stock(callee))
        return call_object_constructor;
    bool is_profiled = code->profiles != NULL;
    Check check = choose_check(site, callee, receiver);
    Body body = choose_body(site, callee, is_profiled);
    if (body < BODY_COUNT)
        return handlers[body][check][is_profiled];
    return check == CHECK_STATIC || check == CHECK_DIRECT ? call_generally
                                                          : table_handler(&site->target, code);
}

void call_quicken(Instruction *at, const RegisterCode *code, Method *callee, Value receiver) {
    ListRecord *site = instruction_record(code, at);
    const CallTarget *target = &site->target;
    bool is_ready = callee->code || callee->builtin || method_is_native(callee);
    if (!is_ready || atomic_exchange(&site->is_quickened, true))
        return;
    bool is_plain = target->kind <= CALL_INTERFACE && !target->appendix &&
                    (!target->receiver_interface || target->kind == CALL_INTERFACE);
    if (is_plain &&
        (target->kind != CALL_STATIC || at->op == OP_INVOKE_STATIC || at->op == OP_INVOKE_DYNAMIC))
        instruction_set_handler(at, choose_handler(site, code, callee, receiver));
}

void calls_forget_unloading(RegisterCode *code) {
    for (const Instruction *at = code->instructions; at < code->instructions + code->length; at++) {
        ListRecord *site = has_receiver_profile(at) ? instruction_record(code, at) : NULL;
        if (site && site->cached_class_word && class_of_word(site->cached_class_word)->is_unloading)
            site->cached_class_word = 0;
    }
}
