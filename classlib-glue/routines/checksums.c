/* CRC-32, CRC-32C and Adler-32, by ISA-L. */
#include "classlib-glue/routines/routines.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <nmmintrin.h>
#include <string.h>

/* A routine holds up a collection for as long as it runs, and the native method does not. */
enum { MAX_CHECKSUMMED = 1 << 24 };

#define DEFINE_CHECKSUM(class_name, of_array, of_memory, function)                                          \
    ROUTINE(ROUTINE_TRIES, class_name, of_array, "(I[BII)I", function##_of_array, uint32_t sum, Ref data,   \
            int32_t from, int32_t count) {                                                                  \
        const uint8_t *bytes = byte_span(data, from, count);                                                \
        return bytes && count <= MAX_CHECKSUMMED ? (int32_t)function(sum, bytes, (size_t)count)             \
                                                 : ROUTINE_DECLINES;                                        \
    }                                                                                                       \
    ROUTINE(ROUTINE_TRIES, class_name, of_memory, "(IJII)I", function##_of_memory, uint32_t sum,            \
            const uint8_t *memory, int32_t from, uint32_t count) {                                          \
        return count <= MAX_CHECKSUMMED ? (int32_t)function(sum, memory + from, count) : ROUTINE_DECLINES;  \
    }

DEFINE_CHECKSUM("java/util/zip/CRC32", "updateBytes0", "updateByteBuffer0", crc32_gzip_refl)
DEFINE_CHECKSUM("java/util/zip/Adler32", "updateBytes", "updateByteBuffer", isal_adler32)

ROUTINE(ROUTINE_COMPUTES, "java/util/zip/CRC32", "update", "(II)I", crc32_of_byte, uint32_t crc,
        int32_t value) {
    return (int32_t)crc32_gzip_refl_base(crc, &(uint8_t){(uint8_t)value}, 1);
}

ROUTINE(ROUTINE_COMPUTES, "java/util/zip/Adler32", "update", "(II)I", adler32_of_byte, uint32_t sum,
        int32_t value) {
    enum { MODULUS = 65521 };
    uint32_t low = ((uint16_t)sum + (uint32_t)(uint8_t)value) % MODULUS;
    return (int32_t)(((sum >> 16) + low) % MODULUS << 16 | low);
}

static __attribute__((target("crc32"))) uint32_t crc32c_in_words(uint32_t crc, const uint8_t *bytes,
                                                                 int32_t count) {
    uint64_t word;
    for (; count >= (int32_t)sizeof word; count -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        crc = (uint32_t)_mm_crc32_u64(crc, word);
    }
    for (; count > 0; count--)
        crc = _mm_crc32_u8(crc, *bytes++);
    return crc;
}

/* ISA-L's vectors take longer to start and finish than short input takes by the processor's instruction. */
static int32_t crc32c(uint32_t crc, uint8_t *bytes, int32_t count) {
    enum { MAX_SHORT = 256 };
    return (int32_t)(count <= MAX_SHORT && __builtin_cpu_supports("sse4.2")
                         ? crc32c_in_words(crc, bytes, count)
                         : crc32_iscsi(bytes, count, crc));
}

ROUTINE(ROUTINE_TRIES, "java/util/zip/CRC32C", "updateBytes", "(I[BII)I", crc32c_of_array, uint32_t crc,
        Ref data, int32_t from, int32_t end) {
    uint8_t *bytes = byte_span(data, from, (int64_t)end - from);
    return bytes ? crc32c(crc, bytes, end - from) : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_TRIES, "java/util/zip/CRC32C", "updateDirectByteBuffer", "(IJII)I", crc32c_of_memory,
        uint32_t crc, uint8_t *memory, int32_t from, int32_t end) {
    return from <= end ? crc32c(crc, memory + from, end - from) : ROUTINE_DECLINES;
}
