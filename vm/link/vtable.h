/* The vtable: a superclass's entries, then one for each method that cannot take over one of those.
 * It holds only methods declared in classes. An interface's own methods are merely numbered. */
#pragma once

#include "vm/link/member.h"
#include "vm/support/low_memory.h"

static inline Method *vtable_method(const Class *class, uint32_t index) {
    return low_pointer(class->vtable[index]);
}

/* Room enough for the vtable of a class from this file. */
uint32_t vtable_capacity(const ClassFile *file, const Class *super);

/* Fills in the vtable and each dispatch_index. Fails, with an exception pending, if a method overrides a
 * final one. */
MUST_CHECK bool vtable_build(Thread *thread, Class *class);
