/* What each type knows of its subtypes. */
#include "vm/link/hierarchy.h"

#include "vm/code/dependencies.h"
#include "vm/link/vtable.h"
#include "vm/thread/safepoint.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void hierarchy_lock(Thread *thread) {
    thread_lock_mutex(thread, &lock);
}

void hierarchy_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static void add_concrete_subtype(Class *type, Class *subtype) {
    if (type->only_concrete_subtype)
        type->has_several_concrete_subtypes = true;
    else
        type->only_concrete_subtype = subtype;
}

/* An interface's method counts as overridden once a class that can have instances selects another. */
static void mark_interface_overrides(const Class *class, const Class *interface) {
    for (Method *method = interface->methods; method < interface->methods + interface->method_count; method++)
        if (!method->is_overridden && method_select(class, method) != method)
            method->is_overridden = true;
}

static void add_concrete(Class *class) {
    for (Class *type = class; type; type = type->super)
        add_concrete_subtype(type, class);
    for (uint32_t i = 0; i < class->all_interface_count; i++) {
        add_concrete_subtype(class->all_interfaces[i], class);
        mark_interface_overrides(class, class->all_interfaces[i]);
    }
}

void hierarchy_add(Thread *thread, Class *class) {
    Class *super = class->super;
    if (super) {
        for (uint32_t i = 0; i < super->vtable_length; i++)
            if (class->vtable[i] != super->vtable[i])
                vtable_method(super, i)->is_overridden = true;
    }
    if (class->interface_slots)
        add_concrete(class);
    dependencies_class_added(thread, class);
}

Class *hierarchy_only_concrete_subtype(const Class *class) {
    /* The summaries do not show that one array of references is a subtype of another. */
    if (class->shape == SHAPE_REFERENCE_ARRAY || class->has_several_concrete_subtypes)
        return NULL;
    return class->only_concrete_subtype;
}

void hierarchy_forget_unloading(Class *class) {
    if (class->only_concrete_subtype && class->only_concrete_subtype->is_unloading)
        class->only_concrete_subtype = NULL;
}
