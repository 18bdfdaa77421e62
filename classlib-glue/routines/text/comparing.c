/* Comparing strings and arrays. */
#include "classlib-glue/routines/lanes.h"
#include "classlib-glue/routines/text/classes.h"

#include <sys/param.h>

DEFINE_BY_SIZE(start_alike, (const Array *left, const Array *right, ptrdiff_t size), (left, right, size),
               size, uint8_t) {
    return FIRST_INDEX_FROM_START(uint8_t, size, EACH(left->data) != EACH(right->data)) >= size;
}

/* Neither is null. */
IN_EACH_CLONE int64_t are_equal(Ref one, Ref other, unsigned shift) {
    const Array *left = (Array *)ref_decode(one), *right = (Array *)ref_decode(other);
    return left->length == right->length ? start_alike(left, right, (ptrdiff_t)left->length << shift) : false;
}

ROUTINE(ROUTINE_READS, LATIN1, "equals", "([B[B)Z", strings_equal, Ref one, Ref other) {
    return LIKELY(one && other) ? are_equal(one, other, 0) : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_READS, "java/util/Arrays", "equals", "([B[B)Z", bytes_equal, Ref one, Ref other) {
    return LIKELY(one && other && one != other) ? are_equal(one, other, 0) : one == other;
}

ROUTINE(ROUTINE_READS, "java/util/Arrays", "equals", "([C[C)Z", chars_equal, Ref one, Ref other) {
    return LIKELY(one && other && one != other) ? are_equal(one, other, 1) : one == other;
}

/* A string is compared whole, and a builder up to its length. `Right` is at least as wide as `Left`. */
#define DEFINE_ORDER(class_name, method, name, Left, Right)                                                  \
    DEFINE_BY_SIZE(name, (const Left *left, const Right *right, ptrdiff_t shared, int64_t excess),           \
                   (left, right, shared, excess), shared, Right) {                       \
        ptrdiff_t at = FIRST_INDEX_FROM_START(Right, shared, EACH(left) != EACH(right));                     \
        return at < shared ? left[at] - right[at] : excess;                                                  \
    }                                                                                                        \
    ROUTINE(ROUTINE_READS, class_name, method, "([B[B)I", name##_strings, Ref one, Ref other) {              \
        if (UNLIKELY(!one || !other))                                                                        \
            return ROUTINE_DECLINES;                                                                         \
        ptrdiff_t left_count = COUNT_IN(Left, one), right_count = COUNT_IN(Right, other);                    \
        return name(CHARS_IN(Left, one, 0), CHARS_IN(Right, other, 0), MIN(left_count, right_count),         \
                    left_count - right_count);                                                               \
    }                                                                                                        \
    ROUTINE(ROUTINE_READS, class_name, method, "([B[BII)I", name##_builders, Ref one, Ref other,             \
            int32_t left_count, int32_t right_count) {                                                       \
        const Left *left = CHARS_IN(Left, one, left_count);                                                  \
        const Right *right = CHARS_IN(Right, other, right_count);                                            \
        return left && right ? name(left, right, MIN(left_count, right_count), left_count - right_count)     \
                             : ROUTINE_DECLINES;                                                             \
    }

DEFINE_ORDER(LATIN1, "compareTo", order_latin1, uint8_t, uint8_t)
DEFINE_ORDER(LATIN1, "compareToUTF16", order_mixed, uint8_t, uint16_t)
DEFINE_ORDER(UTF16, "compareTo", order_utf16, uint16_t, uint16_t)

/* With no difference, the answer is the complement of the number of elements left unchecked. */
DEFINE_BY_SIZE(first_mismatch, (const uint8_t *left, const uint8_t *right, ptrdiff_t size, int32_t shift),
               (left, right, size, shift), size, uint8_t) {
    ptrdiff_t at = FIRST_INDEX(uint8_t, size, EACH(left) != EACH(right));
    return at < size ? at >> shift : ~0;
}

ROUTINE(ROUTINE_READS, "jdk/internal/util/ArraysSupport", "vectorizedMismatch",
        "(Ljava/lang/Object;JLjava/lang/Object;JII)I", mismatch, Ref one, int64_t one_offset, Ref other,
        int64_t other_offset, int32_t length, int32_t shift) {
    const uint8_t *left = (const uint8_t *)((uintptr_t)ref_decode(one) + (uintptr_t)one_offset);
    const uint8_t *right = (const uint8_t *)((uintptr_t)ref_decode(other) + (uintptr_t)other_offset);
    ptrdiff_t size = (ptrdiff_t)MAX(length, 0) << shift;
    if (LIKELY(size >= NARROW_VECTOR || (one && other)))
        return first_mismatch(left, right, size, shift);
    /* Outside the heap, nothing before the first byte may be read. */
    for (ptrdiff_t at = 0; at < size; at++) {
        if (left[at] != right[at])
            return at >> shift;
    }
    return ~0;
}
