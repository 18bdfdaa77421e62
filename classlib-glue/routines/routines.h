/* Defining routines (vm/link/routine.h). The linker gathers the rows, as it does for builtins.
 *
 *     ROUTINE(ROUTINE_FOR_CLIENT, "java/lang/Math", "min", "(II)I", min_int, int32_t left, int32_t right) {
 *         return left < right ? left : right;
 *     }
 */
#pragma once

#include "vm/link/member.h"
#include "vm/link/routine.h"
#include "vm/object/object.h"

#define ROUTINE(...) ROUTINE_WITH(, false, __VA_ARGS__)
#define ROUTINE_IF_NATIVE(...) ROUTINE_WITH(, true, __VA_ARGS__)

#define ROUTINE_WITH(attributes, if_native, use, class_name, name, descriptor, function, ...)         \
    static attributes int64_t function(__VA_ARGS__);                                                  \
    static const Routine function##_row                                                               \
        __attribute__((used, retain, section("lungo_routines"), no_sanitize("address"), aligned(8))) = \
            {class_name, name, descriptor, (const void *)function, use, if_native};                   \
    static attributes int64_t function(__VA_ARGS__)

/* Where `count` items of 1 << `shift` bytes lie in a primitive array, from the item `first` on. NULL if the
 * array is null or too short. The items need not be the size of the array's elements. */
static inline void *array_span(Ref reference, int64_t first, int64_t count, unsigned shift) {
    Array *array = (Array *)ref_decode(reference);
    if (!array || first < 0 || count < 0)
        return NULL;
    int64_t size = (int64_t)array->length << type_size_shift(object_class((Object *)array)->element_type);
    return (first + count) << shift <= size ? array->data + (first << shift) : NULL;
}

/* The same for the elements of an array whose type is known. */
static inline void *element_span(Ref reference, int64_t first, int64_t count, unsigned shift) {
    Array *array = (Array *)ref_decode(reference);
    if (UNLIKELY(!array || (first | count) < 0 || first + count > array->length))
        return NULL;
    void *span = array->data + (first << shift);
    __builtin_assume(span);
    return span;
}

static inline uint8_t *byte_span(Ref reference, int64_t first, int64_t count) {
    return element_span(reference, first, count, 0);
}

static inline uint16_t *char_span(Ref reference, int64_t first, int64_t count) {
    return element_span(reference, first, count, 1);
}

/* 0 for null. */
static inline int32_t length_of(Ref array) {
    return array ? ((Array *)ref_decode(array))->length : 0;
}

uint32_t routine_field_offset(_Atomic uint32_t *cache, Ref object, const char *name, const char *descriptor);

/* A field of a library class that is not loaded at boot. Each use is for one class, and finds the field once.
 */
#define FIELD_OF(Type, object, name, descriptor)                                                \
    (*({                                                                                        \
        static _Atomic uint32_t cache;                                                          \
        uint32_t offset = cache;                                                                \
        if (UNLIKELY(!offset))                                                                  \
            offset = routine_field_offset(&cache, object, name, descriptor);                    \
        &FIELD_AT(Type, ref_decode(object), offset);                                            \
    }))

/* NULL if the method has none. */
const Routine *routine_for(const Method *method);
