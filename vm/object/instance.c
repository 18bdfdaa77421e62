/* Making and cloning objects. Object.<init> registers a finalizer, so only a clone needs that done here. */
#include "vm/object/instance.h"

#include "vm/classlib_hooks.h"
#include "vm/heap/heap.h"
#include "vm/heap/stack_wipe.h"
#include "vm/interp/call.h"
#include "vm/link/class_init.h"
#include "vm/object/array.h"
#include "vm/object/elements_move.h"
#include "vm/object/exception.h"
#include "vm/object/inline_allocation.h"
#include "vm/thread/thread.h"

Object *instance_new(Thread *thread, Class *class) {
    return heap_alloc(thread, class, class->instance_size);
}

Object *instance_construct(Thread *thread, Class *class, const char *descriptor, const Value *arguments) {
    if (!class_initialize(thread, class))
        return NULL;
    Method *constructor = class_declared_method(class, SYMBOL("<init>"), symbol_of(descriptor));
    if (!constructor) {
        throw_new(thread, EXC_NO_SUCH_METHOD, "%s.<init>%s", class_external_name(class), descriptor);
        return NULL;
    }
    Object *object = instance_new(thread, class);
    if (!object)
        return NULL;

    VALUES_ON_STACK(with_receiver, constructor->argument_count);
    with_receiver[0] = object_value(object);
    for (unsigned i = 1; i < constructor->argument_count; i++)
        with_receiver[i] = arguments[i - 1];
    call_method(thread, constructor, with_receiver);
    return thread->exception ? NULL : object;
}

static bool is_cloneable(const Class *class) {
    return class_is_array(class) || ((class->shape == SHAPE_INSTANCE || class->shape == SHAPE_LOADER) &&
                                     class_is_subtype(class, known_classes[KNOWN_CLONEABLE]));
}

static Object *copy_contents(Object *clone, const Object *original, size_t size) {
    if (clone)
        elements_move(clone + 1, original + 1, size - sizeof *clone);
    return clone;
}

Object *object_clone_inline(Thread *thread, const Object *original) {
    const Class *class = object_class(original);
    if (!is_cloneable(class) || class->has_finalizer)
        return NULL;
    size_t size = object_size(original);
    return copy_contents(allocate_inline(thread, class, size), original, size);
}

Object *object_clone(Thread *thread, Object *original) {
    Class *class = object_class(original);
    if (!is_cloneable(class)) {
        throw_new(thread, EXC_CLONE_NOT_SUPPORTED, "%s", class_external_name(class));
        return NULL;
    }
    size_t size = object_size(original);
    Object *clone = copy_contents(heap_alloc(thread, class, size), original, size);
    if (clone && class->has_finalizer && !classlib_hooks.register_finalizer(thread, clone))
        return NULL;
    return clone;
}

size_t object_size(const Object *object) {
    const Class *class = object_class(object);
    if (class_is_array(class))
        return array_size(class, ((const Array *)object)->length);
    return class->shape == SHAPE_MIRROR ? mirror_class(object)->mirror_size : class->instance_size;
}
