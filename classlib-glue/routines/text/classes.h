/* The classes behind strings. A string of Latin-1 has a byte for each character, and one of UTF-16 two. */
#pragma once

#include "classlib-glue/routines/routines.h"

#define LATIN1 "java/lang/StringLatin1"
#define UTF16 "java/lang/StringUTF16"
#define CODING "java/lang/StringCoding"

/* As byte_span, for the characters in a byte array of UTF-16. */
static inline uint16_t *utf16_span(Ref bytes, int64_t first, int64_t count) {
    return (uint16_t *)byte_span(bytes, 2 * first, 2 * count);
}

/* For either kind of character: how many a byte array has, and its start if it has that many. */
#define COUNT_IN(Char, bytes) ((int32_t)((uint32_t)length_of(bytes) / sizeof(Char)))
#define CHARS_IN(Char, bytes, count) ((const Char *)byte_span(bytes, 0, (count) * (int64_t)sizeof(Char)))
