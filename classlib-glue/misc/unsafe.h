/* What the files that implement jdk.internal.misc.Unsafe share. Argument 0 of its methods is the Unsafe. */
#pragma once

#include "classlib-glue/builtin.h"

#define UNSAFE "jdk/internal/misc/Unsafe"

/* The start of a descriptor whose first parameters name a place. */
#define PLACE "(Ljava/lang/Object;J"

/* The place that two arguments name: an object and an offset in it, or null and an address.
 * An object stays in place while C uses it, so both are plain addresses. */
static inline void *unsafe_place(const Value *base_and_offset) {
    return (void *)((uintptr_t)value_object(base_and_offset[0]) + (uintptr_t)base_and_offset[1].j);
}
