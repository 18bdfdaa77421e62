/* CRC-32, CRC-32C and Adler-32, by ISA-L. */
#include "classlib-glue/routines/routines.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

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

ROUTINE(ROUTINE_TRIES, "java/util/zip/CRC32C", "updateBytes", "(I[BII)I", crc32c_of_array, uint32_t crc,
        Ref data, int32_t from, int32_t end) {
    uint8_t *bytes = byte_span(data, from, (int64_t)end - from);
    return bytes ? (int32_t)crc32_iscsi(bytes, end - from, crc) : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_TRIES, "java/util/zip/CRC32C", "updateDirectByteBuffer", "(IJII)I", crc32c_of_memory,
        uint32_t crc, uint8_t *memory, int32_t from, int32_t end) {
    return from <= end ? (int32_t)crc32_iscsi(memory + from, end - from, crc) : ROUTINE_DECLINES;
}
