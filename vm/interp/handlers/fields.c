/* Handlers for fields. A quick one finds an instance field's offset in the cache; for a static field the
 * cache and operand c together hold its address, which never changes. */
#include "vm/interp/field_site.h"
#include "vm/interp/handlers/binding.h"
#include "vm/interp/handlers/operands.h"
#include "vm/link/class_init.h"

static inline void *instance_field_address(const Instruction *at, const Value *registers) {
    return (char *)fleeting_object(registers[at->b]) + at->cache;
}

static inline void *static_field_address(const Instruction *at) {
    return (void *)(((uintptr_t)at->cache << REF_SHIFT) + at->c);
}

/* On x86 only a volatile store needs more than an ordinary access does. */
HANDLER_INLINE void order_store(bool is_volatile) {
    if (is_volatile)
        atomic_thread_fence(memory_order_seq_cst);
}

#define DEFINE_PUTS(name, type, is_volatile)                                            \
    static HANDLER(put_field_##name) {                                                  \
        if (UNLIKELY(!registers[at->b].ref))                                            \
            HAND_OVER(raise_null_pointer);                                              \
        value_store_in(fleeting_object(registers[at->b]),                               \
                       instance_field_address(at, registers), type, registers[at->a]);  \
        order_store(is_volatile);                                                       \
        RUN(at + 1);                                                                    \
    }                                                                                   \
    static HANDLER(put_static_##name) {                                                 \
        value_store(static_field_address(at), type, registers[at->a]);                  \
        order_store(is_volatile);                                                       \
        RUN(at + 1);                                                                    \
    }

#define AS_FIELD_HANDLERS(type)                                                            \
    static HANDLER(get_field_##type) {                                                     \
        if (UNLIKELY(!registers[at->b].ref))                                               \
            HAND_OVER(raise_null_pointer);                                                 \
        registers[at->a] = value_load(instance_field_address(at, registers), TYPE_##type); \
        RUN(at + 1);                                                                       \
    }                                                                                      \
    static HANDLER(get_static_##type) {                                                    \
        registers[at->a] = value_load(static_field_address(at), TYPE_##type);              \
        RUN(at + 1);                                                                       \
    }                                                                                      \
    DEFINE_PUTS(type, TYPE_##type, false)

STORED_TYPES(AS_FIELD_HANDLERS)
DEFINE_PUTS(volatile, at->type, true)

static bool is_put(const Instruction *at) {
    return at->op == OP_PUT_FIELD || at->op == OP_PUT_STATIC;
}

static bool field_is_volatile(const Field *field) {
    return field->info->access & JVM_ACC_VOLATILE;
}

static void quicken(Instruction *at, const Field *field) {
#define AS_ROW(type) [TYPE_##type] = {get_field_##type, put_field_##type, get_static_##type, put_static_##type},
    static const Handler handlers[TYPE_COUNT][4] = {STORED_TYPES(AS_ROW)};
    Handler handler = handlers[at->type][at->op - OP_GET_FIELD];
    if (is_put(at) && field_is_volatile(field))
        handler = field_is_static(field) ? put_static_volatile : put_field_volatile;
    if (field_is_static(field)) {
        uintptr_t address = (uintptr_t)field->holder->mirror + field->offset;
        at->cache = (uint32_t)(address >> REF_SHIFT);
        at->c = address % (1 << REF_SHIFT);
    } else {
        at->cache = field->offset;
    }
    instruction_set_handler(at, handler);
}

static RARE_HANDLER(link_field_access) {
    publish_frame(at, registers, thread);
    Field *field = field_site_resolve(thread, code, at);
    if (!field)
        HAND_OVER(dispatch_exception);
    if (field_is_static(field) && !class_initialize(thread, field->holder))
        HAND_OVER(dispatch_exception);
    if (!field->watch_count && (!field_is_static(field) || class_is_ready(field->holder))) {
        quicken(at, field);
        RUN(at);
    }

    /* A debugger watches the field, or this thread is running the initializer, for which others must wait. */
    if (!field_is_static(field) && !registers[at->b].ref)
        HAND_OVER(raise_null_pointer);
    if (field->watch_count)
        tell_of_field_access(at, registers, thread, code, field);
    Object *holder = field_is_static(field) ? field->holder->mirror : value_object(registers[at->b]);
    void *address = (char *)holder + field->offset;
    if (is_put(at)) {
        value_store(address, at->type, registers[at->a]);
        order_store(field_is_volatile(field));
    } else {
        registers[at->a] = value_load(address, at->type);
    }
    RUN(at + 1);
}

Handler field_handler(void) {
    return link_field_access;
}

bool field_access_is_linked(const Instruction *instruction) {
    return instruction_handler(instruction) != link_field_access;
}
