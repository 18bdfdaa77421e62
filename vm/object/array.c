/* Making arrays. */
#include "vm/object/array.h"

#include "vm/heap/heap.h"
#include "vm/link/loader.h"
#include "vm/object/exception.h"
#include "vm/object/inline_allocation.h"

#include <string.h>

size_t array_size(const Class *array_class, int32_t length) {
    size_t data_size = (size_t)length << type_size_shift(array_class->element_type);
    return align_up(sizeof(Array) + data_size, GRANULE_SIZE);
}

static bool check_not_negative(Thread *thread, int32_t length) {
    if (UNLIKELY(length < 0))
        throw_new(thread, EXC_NEGATIVE_ARRAY_SIZE, "%d", length);
    return length >= 0;
}

Array *array_new(Thread *thread, Class *array_class, int32_t length) {
    if (!check_not_negative(thread, length))
        return NULL;
    if (UNLIKELY(length > MAX_ARRAY_LENGTH)) {
        throw_out_of_memory(thread, "Requested array size exceeds VM limit");
        return NULL;
    }
    Array *array = (Array *)heap_alloc(thread, array_class, array_size(array_class, length));
    if (array)
        array->length = length;
    return array;
}

Array *array_new_of(Thread *thread, Class *element_class, int32_t length) {
    Class *array_class = element_class->array_class ?: class_array_of(thread, element_class);
    return array_class ? array_new(thread, array_class, length) : NULL;
}

Array *array_new_primitive(Thread *thread, JavaType type, int32_t length) {
    return array_new(thread, primitive_array_classes[type], length);
}

Array *array_new_bytes(Thread *thread, const void *bytes, int32_t length) {
    Array *array = array_new_primitive(thread, TYPE_BYTE, length);
    if (array && length > 0)
        memcpy(array->data, bytes, (size_t)length);
    return array;
}

static Array *new_nested(Thread *thread, Class *array_class, int dimensions, const int32_t *lengths) {
    Array *array = array_new(thread, array_class, lengths[0]);
    if (!array || dimensions == 1)
        return array;
    Class *inner_class = array_class->element_class;
    unsigned size_shift = type_size_shift(inner_class->element_type);
    for (int32_t i = 0, count = lengths[0], inner_length = lengths[1]; i < count; i++) {
        Array *inner =
            dimensions == 2 ? array_new_inline(thread, inner_class, inner_length, size_shift) : NULL;
        if (!inner && !(inner = new_nested(thread, inner_class, dimensions - 1, lengths + 1)))
            return NULL;
        element_store(array, i, inner);
    }
    return array;
}

/* A negative length throws even where an outer length of zero means that it is never used. */
Array *array_new_multi(Thread *thread, Class *array_class, int dimensions, const int32_t *lengths) {
    for (int i = 0; i < dimensions; i++) {
        if (!check_not_negative(thread, lengths[i]))
            return NULL;
    }
    return new_nested(thread, array_class, dimensions, lengths);
}
