/* The hash table from a class's interfaces to the methods that it selects for them (see InterfaceSlot).
 * Only classes that can have instances have one. */
#pragma once

#include "vm/link/member.h"

/* Needs the vtable. Fails with an exception pending. */
MUST_CHECK bool interface_table_build(Thread *thread, Class *class);

static inline uint32_t interface_home(uint32_t multiplier, uint32_t shift, const Class *interface) {
    return class_word_of(interface) * multiplier >> shift;
}

/* NULL if the class does not implement the interface. */
static inline const InterfaceSlot *interface_slot_find(const Class *class, const Class *interface) {
    const InterfaceSlot *slots = class->interface_slots;
    uint32_t index = interface_home(class->interface_multiplier, class->interface_shift, interface);
    if (LIKELY(slots[index].interface_word == class_word_of(interface)))
        return &slots[index];
    if (!(slots[index].methods & INTERFACE_SLOT_COLLIDED))
        return NULL;
    for (; slots[index].interface_word; index = (index + 1) & (UINT32_MAX >> class->interface_shift))
        if (slots[index].interface_word == class_word_of(interface))
            return &slots[index];
    return NULL;
}
