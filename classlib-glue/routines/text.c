/* Searching, comparing and recoding the arrays behind strings. */
#include "classlib-glue/routines/routines.h"
#include "vm/heap/free_lists.h"

#include <emmintrin.h>
#include <string.h>
#include <sys/param.h>

#define LATIN1 "java/lang/StringLatin1"
#define UTF16 "java/lang/StringUTF16"
#define CODING "java/lang/StringCoding"

/* A bit for each of sixteen bytes, set if it differs. */
static unsigned differences(const uint8_t *left, const uint8_t *right) {
    __m128i same =
        _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)left), _mm_loadu_si128((const __m128i *)right));
    return ~(unsigned)_mm_movemask_epi8(same) & UINT16_MAX;
}

/* The index of the first byte that differs, or `size`. */
static size_t first_difference(const uint8_t *left, const uint8_t *right, size_t size) {
    size_t at = 0;
    for (; at + sizeof(__m128i) <= size; at += sizeof(__m128i)) {
        unsigned different = differences(left + at, right + at);
        if (different)
            return at + (size_t)__builtin_ctz(different);
    }
    while (at < size && left[at] == right[at])
        at++;
    return at;
}

/* The same from the start of two arrays, which are padded to whole granules. It may answer more than `size`.
 */
static size_t first_difference_in(const Array *left, const Array *right, size_t size) {
    _Static_assert(GRANULE_SIZE == sizeof(__m128i), "a granule is read at once");
    size_t at = 0;
    for (; at < size; at += GRANULE_SIZE) {
        unsigned different = differences(left->data + at, right->data + at);
        if (different)
            return at + (size_t)__builtin_ctz(different);
    }
    return at;
}

static int64_t same_bytes(Ref one, Ref other) {
    if (!one || !other)
        return ROUTINE_DECLINES;
    const Array *left = (Array *)ref_decode(one), *right = (Array *)ref_decode(other);
    size_t size = (size_t)left->length;
    return left->length == right->length && first_difference_in(left, right, size) >= size;
}

ROUTINE(ROUTINE_READS, LATIN1, "equals", "([B[B)Z", latin1_equals, Ref one, Ref other) {
    return same_bytes(one, other);
}

ROUTINE(ROUTINE_READS, "java/util/Arrays", "equals", "([B[B)Z", bytes_equal, Ref one, Ref other) {
    return one && other ? same_bytes(one, other) : one == other;
}

ROUTINE(ROUTINE_READS, LATIN1, "compareTo", "([B[B)I", latin1_compare, Ref one, Ref other) {
    const Array *left = (Array *)ref_decode(one), *right = (Array *)ref_decode(other);
    if (!left || !right)
        return ROUTINE_DECLINES;
    size_t shared = (size_t)MIN(left->length, right->length), at = first_difference_in(left, right, shared);
    return at < shared ? left->data[at] - right->data[at] : left->length - right->length;
}

/* With no difference, the answer is the complement of the number of elements left unchecked. */
ROUTINE(ROUTINE_READS, "jdk/internal/util/ArraysSupport", "vectorizedMismatch",
        "(Ljava/lang/Object;JLjava/lang/Object;JII)I", mismatch, Ref one, int64_t one_offset, Ref other,
        int64_t other_offset, int32_t length, int32_t shift) {
    size_t size = length > 0 ? (size_t)length << shift : 0;
    size_t at =
        first_difference((const uint8_t *)((uintptr_t)ref_decode(one) + (uintptr_t)one_offset),
                         (const uint8_t *)((uintptr_t)ref_decode(other) + (uintptr_t)other_offset), size);
    return at < size ? (int64_t)(at >> shift) : ~0;
}

ROUTINE(ROUTINE_READS, LATIN1, "indexOfChar", "([BIII)I", latin1_find_char, Ref text, int32_t wanted,
        int32_t from, int32_t end) {
    if (from >= end)
        return -1;
    const uint8_t *start = byte_span(text, from, (int64_t)end - from);
    if (!start)
        return ROUTINE_DECLINES;
    const uint8_t *found = memchr(start, wanted, (size_t)(end - from));
    return found ? found - start + from : -1;
}

ROUTINE(ROUTINE_READS, LATIN1, "indexOf", "([BI[BII)I", latin1_find, Ref text, int32_t length, Ref wanted,
        int32_t wanted_length, int32_t from) {
    const uint8_t *start = byte_span(text, 0, length), *needle = byte_span(wanted, 0, wanted_length);
    if (!start || !needle || wanted_length == 0 || from < 0)
        return ROUTINE_DECLINES;
    const uint8_t *found =
        from < length ? memmem(start + from, (size_t)(length - from), needle, (size_t)wanted_length) : NULL;
    return found ? found - start : -1;
}

/* How many bytes precede the first negative one. */
ROUTINE(ROUTINE_READS, CODING, "countPositives", "([BII)I", count_positives, Ref text, int32_t from,
        int32_t count) {
    const uint8_t *bytes = byte_span(text, from, count);
    if (!bytes)
        return count <= 0 ? count : ROUTINE_DECLINES;
    int32_t at = 0;
    for (; count - at >= (int32_t)sizeof(__m128i); at += sizeof(__m128i)) {
        unsigned negative = (unsigned)_mm_movemask_epi8(_mm_loadu_si128((const __m128i *)(bytes + at)));
        if (negative)
            return at + __builtin_ctz(negative);
    }
    while (at < count && bytes[at] <= INT8_MAX)
        at++;
    return at;
}

ROUTINE(ROUTINE_READS, CODING, "hasNegatives", "([BII)Z", has_negatives, Ref text, int32_t from,
        int32_t count) {
    int64_t positives = count_positives(text, from, count);
    return positives == ROUTINE_DECLINES ? positives : positives != count;
}

/* The last step of a copy overlaps the one before it, which spares a loop over the rest. */
enum { CHARS_AT_ONCE = sizeof(__m128i) / sizeof(uint16_t) };

static int64_t widen(Ref source, int32_t from, Ref target, int32_t to, int32_t count) {
    const uint8_t *restrict bytes = byte_span(source, from, count);
    uint16_t *restrict chars = array_span(target, to, count, 1);
    if (!bytes || !chars || source == target)
        return ROUTINE_DECLINES;
    for (int32_t at = 0; count < CHARS_AT_ONCE && at < count; at++)
        chars[at] = bytes[at];
    for (int32_t at = 0; count >= CHARS_AT_ONCE && at < count; at += CHARS_AT_ONCE) {
        int32_t start = MIN(at, count - CHARS_AT_ONCE);
        _mm_storeu_si128((__m128i *)(chars + start),
                         _mm_unpacklo_epi8(_mm_loadu_si64(bytes + start), _mm_setzero_si128()));
    }
    return 0;
}

ROUTINE(ROUTINE_WRITES, LATIN1, "inflate", "([BI[CII)V", inflate_to_chars, Ref source, int32_t from,
        Ref target, int32_t to, int32_t count) {
    return count <= 0 ? 0 : widen(source, from, target, to, count);
}

ROUTINE(ROUTINE_WRITES, LATIN1, "inflate", "([BI[BII)V", inflate_to_bytes, Ref source, int32_t from,
        Ref target, int32_t to, int32_t count) {
    return widen(source, from, target, to, count);
}

/* Copies characters up to the first above `highest`, which is all ones. Returns how many, or declines. */
static int64_t narrow(Ref source, int32_t from, Ref target, int32_t to, int32_t count, uint16_t highest) {
    const uint16_t *chars = array_span(source, from, count, 1);
    uint8_t *bytes = byte_span(target, to, count);
    if (!chars || !bytes || source == target)
        return ROUTINE_DECLINES;
    int32_t at = 0;
    for (; count >= CHARS_AT_ONCE && at < count; at += CHARS_AT_ONCE) {
        at = MIN(at, count - CHARS_AT_ONCE);
        __m128i some = _mm_loadu_si128((const __m128i *)(chars + at));
        __m128i excess = _mm_andnot_si128(_mm_set1_epi16((int16_t)highest), some);
        if (_mm_movemask_epi8(_mm_cmpeq_epi8(excess, _mm_setzero_si128())) != UINT16_MAX)
            break;
        _mm_storeu_si64(bytes + at, _mm_packus_epi16(some, some));
    }
    /* Another thread may be changing the source, so each character is read once. */
    for (uint16_t next; at < count && (next = __atomic_load_n(chars + at, __ATOMIC_RELAXED)) <= highest; at++)
        bytes[at] = (uint8_t)next;
    return at;
}

/* Release 17 gives 0 if a character is too wide, but its callers only compare the result with the count. */
ROUTINE(ROUTINE_WRITES, UTF16, "compress", "([CI[BII)I", compress_chars, Ref source, int32_t from, Ref target,
        int32_t to, int32_t count) {
    return narrow(source, from, target, to, count, UINT8_MAX);
}

ROUTINE(ROUTINE_WRITES, UTF16, "compress", "([BI[BII)I", compress_bytes, Ref source, int32_t from, Ref target,
        int32_t to, int32_t count) {
    return narrow(source, from, target, to, count, UINT8_MAX);
}

ROUTINE(ROUTINE_WRITES, CODING, "implEncodeAsciiArray", "([CI[BII)I", encode_ascii, Ref source, int32_t from,
        Ref target, int32_t to, int32_t count) {
    return count <= 0 ? 0 : narrow(source, from, target, to, count, INT8_MAX);
}

ROUTINE(ROUTINE_WRITES, "sun/nio/cs/ISO_8859_1$Encoder", "implEncodeISOArray", "([CI[BII)I", encode_latin1,
        Ref source, int32_t from, Ref target, int32_t to, int32_t count) {
    return count <= 0 ? 0 : narrow(source, from, target, to, count, UINT8_MAX);
}
