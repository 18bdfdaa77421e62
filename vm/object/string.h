/* java.lang.String from C. A function that makes one returns NULL with an exception pending if it fails. */
#pragma once

#include "vm/object/object.h"
#include "vm/support/symbol.h"

typedef struct Thread Thread;

/* From modified UTF-8; standard four-byte sequences are read too, and bad bytes are taken as Latin-1. */
MUST_CHECK Object *string_from_utf8(Thread *thread, const char *text, size_t length);
MUST_CHECK Object *string_from_text(Thread *thread, const char *text);
MUST_CHECK Object *string_from_utf16(Thread *thread, const uint16_t *chars, int32_t length);

MUST_CHECK Object *string_intern(Thread *thread, Object *string);
MUST_CHECK Object *string_intern_symbol(Thread *thread, const Symbol *symbol);

Array *string_bytes(const Object *string); /* String.value */
bool string_equals(const Object *left, const Object *right);
int32_t string_length(const Object *string);
void string_get_chars(const Object *string, int32_t start, int32_t count, uint16_t *out);

/* Modified UTF-8. string_get_utf8 ends its output with a zero byte and returns the length before it. */
size_t string_utf8_length(const Object *string);
size_t string_get_utf8(const Object *string, int32_t start, int32_t count, char *out);
char *string_to_utf8(const Object *string); /* Released with free(). */
const Symbol *string_to_symbol(const Object *string);
