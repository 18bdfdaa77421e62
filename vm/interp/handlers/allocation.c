/* Handlers that make objects and arrays. A quick one finds the class's low address in the cache. */
#include "vm/interp/handlers/binding.h"
#include "vm/link/class_init.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/inline_allocation.h"
#include "vm/object/instance.h"
#include "vm/support/low_memory.h"

static RARE_HANDLER(new_instance_slowly) {
    publish_frame(at, registers, thread);
    Object *object = instance_new(thread, low_pointer(at->cache));
    if (!object)
        HAND_OVER(dispatch_exception);
    registers[at->a] = object_value(object);
    RUN(at + 1);
}

static HANDLER(new_instance) {
    Object *object = instance_new_inline(thread, low_pointer(at->cache));
    if (UNLIKELY(!object))
        HAND_OVER(new_instance_slowly);
    registers[at->a] = object_value(object);
    RUN(at + 1);
}

static bool check_instantiable(Thread *thread, const Class *class) {
    if (class_is_array(class) || class->access & (JVM_ACC_ABSTRACT | JVM_ACC_INTERFACE))
        throw_new(thread, EXC_INSTANTIATION_ERROR, "%s", class_external_name(class));
    else if (class->shape == SHAPE_MIRROR)
        throw_new(thread, EXC_ILLEGAL_ACCESS, "%s", class_external_name(class));
    return !thread->exception;
}

static RARE_HANDLER(link_new_instance) {
    publish_frame(at, registers, thread);
    Class *class = resolve_class(thread, code->source->file, (unsigned)at->x);
    if (!class || !check_instantiable(thread, class) || !class_initialize(thread, class))
        HAND_OVER(dispatch_exception);
    at->cache = low_address(class);
    if (class_is_ready(class))
        instruction_set_handler(at, new_instance);
    HAND_OVER(new_instance);
}

static RARE_HANDLER(new_array_slowly) {
    publish_frame(at, registers, thread);
    Array *array = array_new(thread, low_pointer(at->cache), registers[at->b].i);
    if (!array)
        HAND_OVER(dispatch_exception);
    registers[at->a] = object_value(array);
    RUN(at + 1);
}

/* Operand c is the elements' size shift. */
static HANDLER(new_array) {
    Array *array = array_new_inline(thread, low_pointer(at->cache), registers[at->b].i, at->c);
    if (UNLIKELY(!array))
        HAND_OVER(new_array_slowly);
    registers[at->a] = object_value(array);
    RUN(at + 1);
}

static RARE_HANDLER(link_new_array) {
    Class *class = primitive_array_classes[at->type];
    if (at->type == TYPE_REFERENCE) {
        publish_frame(at, registers, thread);
        Class *element = resolve_class(thread, code->source->file, (unsigned)at->x);
        if (!element || !(class = class_array_of(thread, element)))
            HAND_OVER(dispatch_exception);
    }
    at->cache = low_address(class);
    at->c = (uint16_t)type_size_shift(at->type);
    instruction_set_handler(at, new_array);
    HAND_OVER(new_array);
}

static __attribute__((noinline)) Array *make_multi_array(Thread *thread, const Instruction *at,
                                                         const Value *registers, const RegisterCode *code) {
    Class *class = resolve_class(thread, code->source->file, (unsigned)at->x);
    if (!class)
        return NULL;
    RegisterList list = instruction_list(code, at);
    int32_t lengths[list.count];
    for (uint32_t i = 0; i < list.count; i++)
        lengths[i] = registers[list.registers[i]].i;
    return array_new_multi(thread, class, (int)list.count, lengths);
}

static HANDLER(new_multi_array) {
    publish_frame(at, registers, thread);
    Array *array = make_multi_array(thread, at, registers, code);
    if (!array)
        HAND_OVER(dispatch_exception);
    registers[at->a] = object_value(array);
    RUN(at + 1);
}

Handler allocation_handler(const Instruction *instruction) {
    switch (instruction->op) {
    case OP_NEW: return link_new_instance;
    case OP_NEW_ARRAY: return link_new_array;
    default: return new_multi_array;
    }
}
