/* Filling byte arrays. The library's one loop serves keys and buffers alike, so no profile suits it. */
#include "classlib-glue/routines/routines.h"

#include <string.h>

ROUTINE(ROUTINE_WRITES, "java/util/Arrays", "fill", "([BIIB)V", fill_range, Ref array, int32_t from,
        int32_t end, int32_t value) {
    uint8_t *bytes = byte_span(array, from, (int64_t)end - from);
    if (!bytes)
        return ROUTINE_DECLINES;
    memset(bytes, value, (size_t)(end - from));
    return 0;
}

ROUTINE(ROUTINE_WRITES, "java/util/Arrays", "fill", "([BB)V", fill_all, Ref array, int32_t value) {
    return fill_range(array, 0, length_of(array), value);
}
