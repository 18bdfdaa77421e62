/* Copying characters between one byte and two, and finding which fit in fewer. */
#include "classlib-glue/routines/lanes.h"
#include "classlib-glue/routines/text/classes.h"

enum { MANY_CHARS = WIDE_VECTOR / sizeof(uint16_t), FEW_CHARS = NARROW_VECTOR / sizeof(uint16_t) };

DEFINE_BY_SIZE(first_negative, (const int8_t *bytes, ptrdiff_t count), (bytes, count), count, int8_t) {
    return FIRST_INDEX(int8_t, count, EACH(bytes) < 0);
}

ROUTINE(ROUTINE_READS, CODING, "countPositives", "([BII)I", count_positives, Ref text, int32_t from,
        int32_t count) {
    const int8_t *bytes = (int8_t *)byte_span(text, from, count);
    return bytes ? first_negative(bytes, count) : count <= 0 ? count : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_READS, CODING, "hasNegatives", "([BII)Z", has_negatives, Ref text, int32_t from,
        int32_t count) {
    const int8_t *bytes = (int8_t *)byte_span(text, from, count);
    return bytes ? first_negative(bytes, count) < count : count <= 0 ? false : ROUTINE_DECLINES;
}

#define WIDEN_IN_STEPS_OF(lanes)                                                  \
    IN_STEPS_OF(lanes, at, count) {                                               \
        VECTOR_OF(uint16_t, lanes) some = LOAD_LANES(uint16_t, lanes, bytes + at); \
        memcpy(chars + at, &some, sizeof some);                                   \
    }

/* Declines if either is NULL. They do not overlap. */
DEFINE_BY_SIZE(widen, (const uint8_t *bytes, uint16_t *chars, ptrdiff_t count), (bytes, chars, count), count,
               uint16_t) {
    ptrdiff_t at = 0;
    if (!bytes || !chars)
        return ROUTINE_DECLINES;
    WIDEN_IN_STEPS_OF(MANY_CHARS)
    WIDEN_IN_STEPS_OF(FEW_CHARS)
    for (; at < count; at++)
        chars[at] = __atomic_load_n(bytes + at, __ATOMIC_RELAXED); /* Not worth vectorizing. */
    return 0;
}

ROUTINE(ROUTINE_WRITES, LATIN1, "inflate", "([BI[CII)V", inflate_to_chars, Ref source, int32_t from,
        Ref target, int32_t to, int32_t count) {
    return count <= 0 ? 0 : widen(byte_span(source, from, count), char_span(target, to, count), count);
}

ROUTINE(ROUTINE_WRITES, LATIN1, "inflate", "([BI[BII)V", inflate_to_bytes, Ref source, int32_t from,
        Ref target, int32_t to, int32_t count) {
    return source != target ? widen(byte_span(source, from, count), utf16_span(target, to, count), count)
                            : ROUTINE_DECLINES;
}

#define NARROW_IN_STEPS_OF(lanes)                                                        \
    IN_STEPS_OF(lanes, at, count) {                                                      \
        typedef VECTOR_OF(uint8_t, lanes) Bytes;                                         \
        VECTOR_OF(uint16_t, lanes) some = LOAD_LANES(uint16_t, lanes, chars + at);       \
        if (__builtin_reduce_or(some & (uint16_t)~highest))                              \
            break;                                                                       \
        Bytes narrowed = __builtin_convertvector(some, Bytes);                           \
        memcpy(bytes + at, &narrowed, sizeof narrowed);                                  \
    }

/* Copies characters up to the first above `highest`, which is all ones. Returns how many, or declines if
 * either is NULL. Another thread may be changing the source, so what is stored is what was tested. */
DEFINE_BY_SIZE(narrow, (const uint16_t *chars, uint8_t *bytes, ptrdiff_t count, uint16_t highest),
               (chars, bytes, count, highest), count, uint16_t) {
    ptrdiff_t at = 0;
    if (!chars || !bytes)
        return ROUTINE_DECLINES;
    NARROW_IN_STEPS_OF(MANY_CHARS)
    NARROW_IN_STEPS_OF(FEW_CHARS)
    for (uint16_t next; at < count && (next = __atomic_load_n(chars + at, __ATOMIC_RELAXED)) <= highest; at++)
        bytes[at] = (uint8_t)next;
    return at;
}

/* Release 17 gives 0 if a character is too wide, but its callers only compare the result with the count. */
ROUTINE(ROUTINE_WRITES, UTF16, "compress", "([CI[BII)I", compress_chars, Ref source, int32_t from, Ref target,
        int32_t to, int32_t count) {
    return narrow(char_span(source, from, count), byte_span(target, to, count), count, UINT8_MAX);
}

ROUTINE(ROUTINE_WRITES, UTF16, "compress", "([BI[BII)I", compress_bytes, Ref source, int32_t from, Ref target,
        int32_t to, int32_t count) {
    return source != target
               ? narrow(utf16_span(source, from, count), byte_span(target, to, count), count, UINT8_MAX)
               : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_WRITES, CODING, "implEncodeAsciiArray", "([CI[BII)I", encode_ascii, Ref source, int32_t from,
        Ref target, int32_t to, int32_t count) {
    return count <= 0 ? 0
                      : narrow(char_span(source, from, count), byte_span(target, to, count), count, INT8_MAX);
}

ROUTINE(ROUTINE_WRITES, "sun/nio/cs/ISO_8859_1$Encoder", "implEncodeISOArray", "([CI[BII)I", encode_chars,
        Ref source, int32_t from, Ref target, int32_t to, int32_t count) {
    return count <= 0 ? 0 : compress_chars(source, from, target, to, count);
}

ROUTINE(ROUTINE_WRITES, CODING, "implEncodeISOArray", "([BI[BII)I", encode_bytes, Ref source, int32_t from,
        Ref target, int32_t to, int32_t count) {
    return count <= 0 ? 0 : compress_bytes(source, from, target, to, count);
}

ROUTINE(ROUTINE_WRITES, UTF16, "getChars", "([BII[CI)V", get_chars, Ref source, int32_t from, int32_t end,
        Ref target, int32_t to) {
    int64_t count = (int64_t)end - from;
    const uint16_t *in = utf16_span(source, from, count);
    uint16_t *out = char_span(target, to, count);
    if (!in || !out)
        return count <= 0 ? 0 : ROUTINE_DECLINES;
    memcpy(out, in, (size_t)count * sizeof *in);
    return 0;
}
