/* Handlers for pool constants, type checks, monitors and finalizers. */
#include "vm/classlib_hooks.h"
#include "vm/interp/handlers/binding.h"
#include "vm/interp/handlers/operands.h"
#include "vm/link/interface_table.h"
#include "vm/object/exception.h"
#include "vm/thread/monitor.h"

/* The class keeps a constant alive and in place. */
static HANDLER(load_cached_constant) {
    registers[at->a].bits = at->cache;
    RUN(at + 1);
}

static __attribute__((noinline)) Value resolve_own_constant(Thread *thread, const RegisterCode *code,
                                                            int32_t index) {
    Value value;
    return resolve_constant(thread, code->source->file, (unsigned)index, &value) ? value : VOID_VALUE;
}

static RARE_HANDLER(link_constant) {
    publish_frame(at, registers, thread);
    Value value = resolve_own_constant(thread, code, at->x);
    if (thread->exception)
        HAND_OVER(dispatch_exception);
    if (at->type != TYPE_LONG && at->type != TYPE_DOUBLE) {
        at->cache = value.ref;
        instruction_set_handler(at, load_cached_constant);
    }
    registers[at->a] = value;
    RUN(at + 1);
}

static HANDLER(load_own_mirror) {
    registers[at->a] = object_value(code->method->holder->mirror);
    RUN(at + 1);
}

/* NULL until the check has met an object: null passes without resolving anything. */
static inline Class *checked_class(const Instruction *at, const RegisterCode *code) {
    ClassRecord *record = instruction_record(code, at);
    return atomic_load_explicit(&record->class, memory_order_acquire);
}

static RARE_HANDLER(check_type_slowly) {
    publish_frame(at, registers, thread);
    Class *target = checked_class(at, code);
    if (!target) {
        target = resolve_class(thread, code->source->file, (unsigned)at->x);
        if (!target)
            HAND_OVER(dispatch_exception);
        ((ClassRecord *)instruction_record(code, at))->class = target;
    }
    const Object *object = value_object(registers[at->b]);
    bool is_instance = class_is_subtype(object_class(object), target);
    if (at->op == OP_INSTANCE_OF) {
        registers[at->a] = int_value(is_instance);
    } else if (!is_instance) {
        throw_class_cast(thread, object, target);
        HAND_OVER(dispatch_exception);
    }
    RUN(at + 1);
}

typedef enum Answer { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN } Answer;

/* Settles most checks with no call. The operand is not null. */
HANDLER_INLINE Answer test_quickly(Value operand, const Class *target) {
    const Class *class = object_class(fleeting_object(operand));
    if (class == target)
        return ANSWER_YES;
    if (UNLIKELY(!target || class_is_array(class)))
        return ANSWER_UNKNOWN;
    if (class_is_interface(target))
        return interface_slot_find(class, target) != NULL;
    if (class_is_array(target))
        return ANSWER_NO;
    return target->depth < DISPLAY_DEPTH ? class->display[target->depth] == class_word_of(target)
                                         : ANSWER_UNKNOWN;
}

static HANDLER(check_cast) {
    Value operand = registers[at->b];
    if (operand.ref && UNLIKELY(test_quickly(operand, checked_class(at, code)) != ANSWER_YES))
        HAND_OVER(check_type_slowly);
    RUN(at + 1);
}

static HANDLER(instance_of) {
    Value operand = registers[at->b];
    Answer answer = operand.ref ? test_quickly(operand, checked_class(at, code)) : ANSWER_NO;
    if (UNLIKELY(answer == ANSWER_UNKNOWN))
        HAND_OVER(check_type_slowly);
    registers[at->a] = int_value(answer);
    RUN(at + 1);
}

static HANDLER(profile_check_cast) {
    profile_operand(at, code, registers[at->b]);
    HAND_OVER(check_cast);
}

static HANDLER(profile_instance_of) {
    profile_operand(at, code, registers[at->b]);
    HAND_OVER(instance_of);
}

static HANDLER(enter_monitor) {
    if (UNLIKELY(!registers[at->b].ref))
        HAND_OVER(raise_null_pointer);
    publish_frame(at, registers, thread);
    monitor_enter_unpinned(thread, value_object(registers[at->b]));
    RUN(at + 1);
}

static HANDLER(exit_monitor) {
    if (UNLIKELY(!registers[at->b].ref))
        HAND_OVER(raise_null_pointer);
    publish_frame(at, registers, thread);
    if (UNLIKELY(!monitor_exit(thread, value_object(registers[at->b]))))
        HAND_OVER(dispatch_exception);
    RUN(at + 1);
}

static HANDLER(register_finalizer) {
    Object *object = value_object(registers[at->b]);
    if (object_class(object)->has_finalizer) {
        publish_frame(at, registers, thread);
        if (!classlib_hooks.register_finalizer(thread, object))
            HAND_OVER(dispatch_exception);
    }
    RUN(at + 1);
}

Handler object_handler(const Instruction *instruction, bool is_profiled) {
    switch (instruction->op) {
    case OP_LOAD_CONSTANT: return link_constant;
    case OP_OWN_MIRROR: return load_own_mirror;
    case OP_CHECK_CAST: return is_profiled ? profile_check_cast : check_cast;
    case OP_INSTANCE_OF: return is_profiled ? profile_instance_of : instance_of;
    case OP_MONITOR_ENTER: return enter_monitor;
    case OP_MONITOR_EXIT: return exit_monitor;
    default: return register_finalizer;
    }
}
