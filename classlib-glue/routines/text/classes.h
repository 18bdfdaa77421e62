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

static inline int32_t utf16_length(Ref bytes) {
    return length_of(bytes) >> 1;
}
