/* What the Vector API asks about the processor. The answers decide which species a program prefers; any other
 * works too. */
#include "classlib-glue/builtin.h"
#include "vm/object/string.h"
#include "vm/support/flags.h"

#define VECTOR_SUPPORT "jdk/internal/vm/vector/VectorSupport"

enum { SMALLEST_VECTOR_SIZE = 8 };

static int register_size(void) {
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq"))
        return 64;
    return __builtin_cpu_supports("avx2") ? 32 : 16;
}

/* In bytes; a power of two. */
static int vector_size(void) {
    int size = register_size();
    while (size > flags.max_vector_size && size > SMALLEST_VECTOR_SIZE)
        size /= 2;
    return size;
}

BUILTIN(VECTOR_SUPPORT, "getMaxLaneCount", "(Ljava/lang/Class;)I", max_lane_count) {
    const Class *element = value_class(arguments[0]);
    return int_value(class_is_primitive(element) ? vector_size() >> type_size_shift(element->element_type)
                                                 : -1);
}

/* The library chooses its mathematical functions by these, and asserts that they agree with the lane counts.
 */
BUILTIN(VECTOR_SUPPORT, "getCPUFeatures", "()Ljava/lang/String;", cpu_features) {
    const char *features = vector_size() == 64   ? "avx, avx2, avx512f, avx512dq"
                           : vector_size() == 32 ? "avx, avx2"
                                                 : "";
    return object_value(string_from_text(thread, features));
}
