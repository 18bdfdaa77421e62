/* Subtyping, and the names of classes. */
#include "vm/link/class.h"

#include "vm/link/class_memory.h"
#include "vm/link/describe.h"
#include "vm/link/interface_table.h"

#include <string.h>

static bool implements(const Class *class, const Class *interface) {
    if (LIKELY(class->interface_slots))
        return interface_slot_find(class, interface);
    for (uint32_t i = 0; i < class->all_interface_count; i++)
        if (class->all_interfaces[i] == interface)
            return true;
    return false;
}

bool class_is_subtype(const Class *class, const Class *target) {
    if (class == target)
        return true;
    if (class_is_interface(target))
        return implements(class, target);
    if (target->shape == SHAPE_REFERENCE_ARRAY)
        return class->shape == SHAPE_REFERENCE_ARRAY &&
               class_is_subtype(class->element_class, target->element_class);
    if (LIKELY(target->depth < DISPLAY_DEPTH))
        return class->display[target->depth] == class_word_of(target);
    while (class->depth > target->depth)
        class = class->super;
    return class == target;
}

Bytes class_attribute(const Class *class, const char *name) {
    return class->file ? attribute_find(class->file, class->file->attributes, name) : (Bytes){0};
}

const char *class_external_name(const Class *class) {
    const char *name = atomic_load_explicit(&class->external_name, memory_order_acquire);
    if (name)
        return name;
    char *text = describe_name(class->name);
    /* Internally a plus sign sets off a hidden class's suffix, since a slash would end its package. */
    if (class_innermost(class)->is_hidden)
        *strrchr(text, '+') = '/';
    Class *owner = (Class *)class;
    name = class_keep_text(owner, text);
    atomic_store_explicit(&owner->external_name, name, memory_order_release);
    return name;
}
