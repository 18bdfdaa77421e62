/* java.lang.String from C. A function that makes one returns NULL with an exception pending if it fails. */
#pragma once

#include "vm/classlib_hooks.h"
#include "vm/object/object.h"
#include "vm/support/symbol.h"

typedef struct Thread Thread;

/* From modified UTF-8; standard four-byte sequences are read too, and bad bytes are taken as Latin-1. */
MUST_CHECK Object *string_from_utf8(Thread *thread, const char *text, size_t length);
MUST_CHECK Object *string_from_text(Thread *thread, const char *text);
MUST_CHECK Object *string_from_utf16(Thread *thread, const uint16_t *chars, int32_t length);

MUST_CHECK Object *string_intern(Thread *thread, Object *string);
MUST_CHECK Object *string_intern_symbol(Thread *thread, const Symbol *symbol);
bool string_is_interned(const Object *string);

/* The values of String.coder, each the logarithm of a character's size. */
typedef enum Coder { CODER_LATIN1, CODER_UTF16 } Coder;

static inline Array *string_bytes(const Object *string) {
    return (Array *)field_load(string, classlib_layout.string_value);
}

static inline Coder string_coder(const Object *string) {
    return FIELD_AT(int8_t, string, classlib_layout.string_coder);
}

static inline uint16_t coded_char_at(const Array *bytes, Coder coder, size_t index) {
    return coder == CODER_LATIN1 ? bytes->data[index] : ((const uint16_t *)bytes->data)[index];
}

static inline int32_t string_length(const Object *string) {
    return string_bytes(string)->length >> string_coder(string);
}

static inline uint16_t string_char_at(const Object *string, int32_t index) {
    return coded_char_at(string_bytes(string), string_coder(string), (size_t)index);
}

int32_t string_hash_code(const Object *string);
bool string_equals(const Object *left, const Object *right);
/* Whether it is ASCII, and has just this text. */
bool string_is_ascii_text(const Object *string, const char *text, size_t length);
void string_get_chars(const Object *string, int32_t start, int32_t count, uint16_t *out);

/* Modified UTF-8. string_get_utf8 ends its output with a zero byte and returns the length before it. */
size_t string_utf8_length(const Object *string);
size_t string_get_utf8(const Object *string, int32_t start, int32_t count, char *out);
char *string_to_utf8(const Object *string); /* Released with free(). */
const Symbol *string_to_symbol(const Object *string);
