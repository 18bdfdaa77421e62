/* Comparing strings and arrays. */
#include "classlib-glue/routines/lanes.h"
#include "classlib-glue/routines/text/classes.h"

#include <sys/param.h>

IN_EACH_CLONE ptrdiff_t first_difference(const uint8_t *left, const uint8_t *right, ptrdiff_t size) {
    return FIRST_INDEX(uint8_t, size, EACH(left) != EACH(right));
}

/* Neither is null. */
IN_EACH_CLONE bool are_equal(Ref one, Ref other, unsigned shift) {
    const Array *left = (Array *)ref_decode(one), *right = (Array *)ref_decode(other);
    ptrdiff_t size = (ptrdiff_t)left->length << shift;
    return left->length == right->length && first_difference(left->data, right->data, size) == size;
}

VECTOR_ROUTINE(ROUTINE_READS, LATIN1, "equals", "([B[B)Z", strings_equal, Ref one, Ref other) {
    return one && other ? are_equal(one, other, 0) : ROUTINE_DECLINES;
}

VECTOR_ROUTINE(ROUTINE_READS, "java/util/Arrays", "equals", "([B[B)Z", bytes_equal, Ref one, Ref other) {
    return one == other || (one && other && are_equal(one, other, 0));
}

VECTOR_ROUTINE(ROUTINE_READS, "java/util/Arrays", "equals", "([C[C)Z", chars_equal, Ref one, Ref other) {
    return one == other || (one && other && are_equal(one, other, 1));
}

/* A string is compared whole, and a builder up to its length. */
#define DEFINE_ORDER(class_name, method, name, Left, Right, Wider)                                          \
    IN_EACH_CLONE int64_t name(Ref one, Ref other, int64_t left_count, int64_t right_count) {               \
        const Left *left = (Left *)byte_span(one, 0, left_count * (int64_t)sizeof(Left));                   \
        const Right *right = (Right *)byte_span(other, 0, right_count * (int64_t)sizeof(Right));            \
        if (!left || !right)                                                                                \
            return ROUTINE_DECLINES;                                                                        \
        ptrdiff_t shared = MIN(left_count, right_count);                                                    \
        ptrdiff_t at = FIRST_INDEX(Wider, shared, EACH(left) != EACH(right));                               \
        return at < shared ? left[at] - right[at] : left_count - right_count;                               \
    }                                                                                                       \
    VECTOR_ROUTINE(ROUTINE_READS, class_name, method, "([B[B)I", name##_strings, Ref one, Ref other) {      \
        return name(one, other, (uint32_t)length_of(one) / sizeof(Left),                                    \
                    (uint32_t)length_of(other) / sizeof(Right));                                            \
    }                                                                                                       \
    VECTOR_ROUTINE(ROUTINE_READS, class_name, method, "([B[BII)I", name##_builders, Ref one, Ref other,     \
                   int32_t left_count, int32_t right_count) {                                               \
        return name(one, other, left_count, right_count);                                                   \
    }

DEFINE_ORDER(LATIN1, "compareTo", order_latin1, uint8_t, uint8_t, uint8_t)
DEFINE_ORDER(LATIN1, "compareToUTF16", order_mixed, uint8_t, uint16_t, uint16_t)
DEFINE_ORDER(UTF16, "compareTo", order_utf16, uint16_t, uint16_t, uint16_t)

/* The same outside the heap, where nothing before the first byte may be read. */
IN_EACH_CLONE ptrdiff_t first_difference_anywhere(const uint8_t *left, const uint8_t *right, ptrdiff_t size) {
    ptrdiff_t at = 0;
    if (size >= NARROW_VECTOR)
        return first_difference(left, right, size);
    while (at < size && left[at] == right[at])
        at++;
    return at;
}

/* With no difference, the answer is the complement of the number of elements left unchecked. */
VECTOR_ROUTINE(ROUTINE_READS, "jdk/internal/util/ArraysSupport", "vectorizedMismatch",
               "(Ljava/lang/Object;JLjava/lang/Object;JII)I", mismatch, Ref one, int64_t one_offset,
               Ref other, int64_t other_offset, int32_t length, int32_t shift) {
    const uint8_t *left = (const uint8_t *)((uintptr_t)ref_decode(one) + (uintptr_t)one_offset);
    const uint8_t *right = (const uint8_t *)((uintptr_t)ref_decode(other) + (uintptr_t)other_offset);
    ptrdiff_t size = (ptrdiff_t)MAX(length, 0) << shift;
    ptrdiff_t at =
        one && other ? first_difference(left, right, size) : first_difference_anywhere(left, right, size);
    return at < size ? at >> shift : ~0;
}
