/* CRC-32 and Adler-32 by zlib, and CRC-32C by the processor. */
#include "classlib-glue/routines/routines.h"

#include <nmmintrin.h>
#include <string.h>
#include <zlib.h>

/* A routine holds up a collection for as long as it runs, and the native method does not. */
enum { MAX_CHECKSUMMED = 1 << 16 };

ROUTINE(ROUTINE_TRIES, "java/util/zip/CRC32", "updateBytes0", "(I[BII)I", crc_update, uint32_t crc, Ref data,
        int32_t from, int32_t count) {
    const uint8_t *bytes = byte_span(data, from, count);
    return bytes && count <= MAX_CHECKSUMMED ? (int64_t)crc32(crc, bytes, (uInt)count) : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_TRIES, "java/util/zip/Adler32", "updateBytes", "(I[BII)I", adler_update, uint32_t sum,
        Ref data, int32_t from, int32_t count) {
    const uint8_t *bytes = byte_span(data, from, count);
    return bytes && count <= MAX_CHECKSUMMED ? (int64_t)adler32(sum, bytes, (uInt)count) : ROUTINE_DECLINES;
}

static __attribute__((target("sse4.2"))) int64_t crc32c(uint32_t start, const uint8_t *next,
                                                        const uint8_t *end) {
    uint64_t crc = start, word;
    for (; end - next >= (ptrdiff_t)sizeof word; next += sizeof word) {
        memcpy(&word, next, sizeof word);
        crc = _mm_crc32_u64(crc, word);
    }
    for (; next < end; next++)
        crc = _mm_crc32_u8((uint32_t)crc, *next);
    return (int64_t)crc;
}

ROUTINE(ROUTINE_TRIES, "java/util/zip/CRC32C", "updateBytes", "(I[BII)I", crc32c_array, uint32_t crc,
        Ref data, int32_t from, int32_t end) {
    const uint8_t *bytes = byte_span(data, from, (int64_t)end - from);
    return bytes && __builtin_cpu_supports("sse4.2") ? crc32c(crc, bytes, bytes + (end - from))
                                                     : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_TRIES, "java/util/zip/CRC32C", "updateDirectByteBuffer", "(IJII)I", crc32c_memory,
        uint32_t crc, const uint8_t *memory, int32_t from, int32_t end) {
    return __builtin_cpu_supports("sse4.2") ? crc32c(crc, memory + from, memory + end) : ROUTINE_DECLINES;
}
