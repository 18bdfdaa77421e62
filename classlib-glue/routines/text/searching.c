/* Finding a character or a string in a string. */
#include "classlib-glue/routines/lanes.h"
#include "classlib-glue/routines/text/classes.h"

/* Searches `count` characters, of which the first has the index `from`. */
#define DEFINE_CHAR_SEARCH(name, Char)                                                       \
    DEFINE_BY_SIZE(name, (const Char *chars, ptrdiff_t count, Char wanted, ptrdiff_t from),  \
                   (chars, count, wanted, from), count, Char) {          \
        ptrdiff_t at = FIRST_INDEX(Char, count, EACH(chars) == wanted);                      \
        return at < count ? from + at : -1;                                                  \
    }

DEFINE_CHAR_SEARCH(find_one_uint8_t, uint8_t)
DEFINE_CHAR_SEARCH(find_one_uint16_t, uint16_t)

ROUTINE(ROUTINE_READS, LATIN1, "indexOfChar", "([BIII)I", find_latin1_char, Ref text, int32_t wanted,
        int32_t from, int32_t end) {
    int64_t count = (int64_t)end - from;
    const uint8_t *bytes = byte_span(text, from, count);
    if (!bytes)
        return count <= 0 ? -1 : ROUTINE_DECLINES;
    return find_one_uint8_t(bytes, count, (uint8_t)wanted, from);
}

ROUTINE(ROUTINE_READS, UTF16, "indexOfChar", "([BIII)I", find_utf16_char, Ref text, int32_t wanted,
        int32_t from, int32_t end) {
    int64_t count = (int64_t)end - from;
    const uint16_t *chars = utf16_span(text, from, count);
    if (!chars)
        return ROUTINE_DECLINES;
    return LIKELY(wanted == (uint16_t)wanted) ? find_one_uint16_t(chars, count, (uint16_t)wanted, from) : -1;
}

/* Only a place that has both the first and the last of the wanted characters is compared in full. */
#define DEFINE_SEARCH(class_name, method, name, Char, WantedChar)                                             \
    DEFINE_BY_SIZE(name##_several,                                                                            \
                   (const Char *text, ptrdiff_t at, ptrdiff_t length, const WantedChar *wanted, ptrdiff_t count), \
                   (text, at, length, wanted, count), length - at, Char) {              \
        Char first = wanted[0], last = wanted[count - 1];                                                     \
        for (ptrdiff_t end = length - count + 1; at < end; at++) {                                            \
            const Char *starts = text + at, *ends = starts + count - 1;                                       \
            at += FIRST_INDEX(Char, end - at, (EACH(starts) == first) & (EACH(ends) == last));                \
            if (at < end && FIRST_INDEX(Char, count, EACH(text + at) != EACH(wanted)) == count)               \
                return at;                                                                                    \
        }                                                                                                     \
        return -1;                                                                                            \
    }                                                                                                         \
    IN_EACH_CLONE int64_t name(Ref text_bytes, int32_t length, Ref wanted_bytes, int32_t count, int32_t from) { \
        const Char *text = CHARS_IN(Char, text_bytes, length);                                                \
        const WantedChar *wanted = CHARS_IN(WantedChar, wanted_bytes, count);                                 \
        if (UNLIKELY(!text || !wanted || count == 0 || (uint32_t)from > (uint32_t)length))                    \
            return ROUTINE_DECLINES;                                                                          \
        return count == 1 ? find_one_##Char(text + from, length - from, wanted[0], from)                      \
                          : name##_several(text, from, length, wanted, count);                                \
    }                                                                                                         \
    ROUTINE(ROUTINE_READS, class_name, method, "([BI[BII)I", name##_within, Ref text, int32_t length,         \
            Ref wanted, int32_t count, int32_t from) {                                                        \
        return name(text, length, wanted, count, from);                                                       \
    }                                                                                                         \
    ROUTINE(ROUTINE_READS, class_name, method, "([B[B)I", name##_from_start, Ref text, Ref wanted) {          \
        if (UNLIKELY(wanted && length_of(wanted) == 0))                                                       \
            return 0;                                                                                         \
        return name(text, COUNT_IN(Char, text), wanted, COUNT_IN(WantedChar, wanted), 0);                     \
    }

DEFINE_SEARCH(LATIN1, "indexOf", find_latin1, uint8_t, uint8_t)
DEFINE_SEARCH(UTF16, "indexOf", find_utf16, uint16_t, uint16_t)
DEFINE_SEARCH(UTF16, "indexOfLatin1", find_mixed, uint16_t, uint8_t)
