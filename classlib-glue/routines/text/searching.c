/* Finding a character or a string in a string. */
#include "classlib-glue/routines/lanes.h"
#include "classlib-glue/routines/text/classes.h"

VECTOR_ROUTINE(ROUTINE_READS, LATIN1, "indexOfChar", "([BIII)I", find_byte, Ref text, int32_t wanted,
               int32_t from, int32_t end) {
    int64_t count = (int64_t)end - from;
    const uint8_t *bytes = byte_span(text, from, count);
    if (!bytes)
        return count <= 0 ? -1 : ROUTINE_DECLINES;
    ptrdiff_t at = FIRST_INDEX(uint8_t, count, EACH(bytes) == (uint8_t)wanted);
    return at < count ? from + at : -1;
}

VECTOR_ROUTINE(ROUTINE_READS, UTF16, "indexOfChar", "([BIII)I", find_char, Ref text, int32_t wanted,
               int32_t from, int32_t end) {
    int64_t count = (int64_t)end - from;
    const uint16_t *chars = utf16_span(text, from, count);
    if (!chars)
        return ROUTINE_DECLINES;
    ptrdiff_t at = FIRST_INDEX(uint16_t, count, EACH(chars) == (uint16_t)wanted);
    return at < count && wanted == (uint16_t)wanted ? from + at : -1;
}

/* Only a place that has both the first and the last of the wanted characters is compared in full. */
#define DEFINE_SEARCH(class_name, method, name, Char, WantedChar)                                             \
    VECTOR_ROUTINE(ROUTINE_READS, class_name, method, "([BI[BII)I", name, Ref text_bytes, int32_t length,     \
                   Ref wanted_bytes, int32_t count, int32_t from) {                                           \
        const Char *text = (Char *)byte_span(text_bytes, 0, length * (int64_t)sizeof(Char));                  \
        const WantedChar *wanted =                                                                            \
            (WantedChar *)byte_span(wanted_bytes, 0, count * (int64_t)sizeof(WantedChar));                    \
        if (!text || !wanted || count == 0 || from < 0 || from > length)                                      \
            return ROUTINE_DECLINES;                                                                          \
        Char first = wanted[0], last = wanted[count - 1];                                                     \
        for (ptrdiff_t at = from, end = length - count + 1; at < end; at++) {                                 \
            const Char *starts = text + at, *ends = starts + count - 1;                                       \
            at += FIRST_INDEX(Char, end - at, (EACH(starts) == first) & (EACH(ends) == last));                \
            if (at < end && FIRST_INDEX(Char, count, EACH(text + at) != EACH(wanted)) == count)               \
                return at;                                                                                    \
        }                                                                                                     \
        return -1;                                                                                            \
    }                                                                                                         \
    ROUTINE(ROUTINE_READS, class_name, method, "([B[B)I", name##_from_start, Ref text, Ref wanted) {          \
        if (wanted && length_of(wanted) == 0)                                                                 \
            return 0;                                                                                         \
        return name(text, (int32_t)((uint32_t)length_of(text) / sizeof(Char)), wanted,                        \
                    (int32_t)((uint32_t)length_of(wanted) / sizeof(WantedChar)), 0);                          \
    }

DEFINE_SEARCH(LATIN1, "indexOf", find_latin1, uint8_t, uint8_t)
DEFINE_SEARCH(UTF16, "indexOf", find_utf16, uint16_t, uint16_t)
DEFINE_SEARCH(UTF16, "indexOfLatin1", find_mixed, uint16_t, uint8_t)
