/* Handlers for the length and the elements of arrays. */
#include "vm/interp/handlers/binding.h"
#include "vm/interp/handlers/operands.h"
#include "vm/object/exception.h"

static inline bool element_exists(const Instruction *at, const Value *registers) {
    const Array *array = fleeting_object(registers[at->b]);
    return LIKELY(registers[at->b].ref) && LIKELY((uint32_t)registers[at->c].i < (uint32_t)array->length);
}

HANDLER_INLINE void *element_address(const Instruction *at, const Value *registers, JavaType type) {
    Array *array = fleeting_object(registers[at->b]);
    return array->data + ((size_t)(uint32_t)registers[at->c].i << type_size_shift(type));
}

static inline Class *array_class(const Instruction *at, const Value *registers) {
    return object_class(fleeting_object(registers[at->b]));
}

static RARE_HANDLER(raise_missing_element) {
    if (!registers[at->b].ref)
        HAND_OVER(raise_null_pointer);
    HAND_OVER(raise_index_out_of_bounds);
}

static HANDLER(load_length) {
    if (UNLIKELY(!registers[at->b].ref))
        HAND_OVER(raise_null_pointer);
    registers[at->a] = int_value(((Array *)fleeting_object(registers[at->b]))->length);
    RUN(at + 1);
}

/* One bytecode stores into both byte and boolean arrays, which narrow differently. */
HANDLER_INLINE void store_element(const Instruction *at, const Value *registers, JavaType type) {
    if (type == TYPE_BYTE && array_class(at, registers)->element_type == TYPE_BOOLEAN)
        type = TYPE_BOOLEAN;
    value_store_in(fleeting_object(registers[at->b]), element_address(at, registers, type), type,
                   registers[at->a]);
}

#define AS_ELEMENT_HANDLERS(type)                                                                \
    static HANDLER(load_##type) {                                                                \
        if (!element_exists(at, registers))                                                      \
            HAND_OVER(raise_missing_element);                                                    \
        registers[at->a] = value_load(element_address(at, registers, TYPE_##type), TYPE_##type); \
        RUN(at + 1);                                                                             \
    }                                                                                            \
    static HANDLER(store_##type) {                                                               \
        if (!element_exists(at, registers))                                                      \
            HAND_OVER(raise_missing_element);                                                    \
        store_element(at, registers, TYPE_##type);                                               \
        RUN(at + 1);                                                                             \
    }
STORED_TYPES(AS_ELEMENT_HANDLERS)

static RARE_HANDLER(store_if_subtype) {
    Object *value = value_object(registers[at->a]);
    if (class_is_subtype(object_class(value), array_class(at, registers)->element_class))
        HAND_OVER(store_REFERENCE);
    publish_frame(at, registers, thread);
    throw_array_store(thread, value);
    HAND_OVER(dispatch_exception);
}

static HANDLER(check_and_store) {
    if (!element_exists(at, registers))
        HAND_OVER(raise_missing_element);
    const Class *element_class = array_class(at, registers)->element_class;
    if (registers[at->a].ref && element_class->super &&
        object_class(fleeting_object(registers[at->a])) != element_class)
        HAND_OVER(store_if_subtype);
    store_element(at, registers, TYPE_REFERENCE);
    RUN(at + 1);
}

static HANDLER(profile_and_store) {
    profile_operand(at, code, registers[at->b]);
    HAND_OVER(check_and_store);
}

Handler array_handler(const Instruction *instruction, bool is_profiled) {
#define AS_ROW(type) [TYPE_##type] = {load_##type, store_##type},
    static const Handler handlers[TYPE_COUNT][2] = {STORED_TYPES(AS_ROW)};
    if (instruction->op == OP_ARRAY_LENGTH)
        return load_length;
    if (instruction->op == OP_ARRAY_STORE && instruction->type == TYPE_REFERENCE)
        return is_profiled ? profile_and_store : check_and_store;
    return handlers[instruction->type][instruction->op == OP_ARRAY_STORE];
}
