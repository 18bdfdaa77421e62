/* A String holds Latin-1 bytes whenever its characters allow, and UTF-16 otherwise. String.equals relies on
 * that, and so does the intern table. */
#include "vm/object/string.h"

#include "vm/classlib_hooks.h"
#include "vm/link/known_classes.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/support/fatal.h"

#include <stdlib.h>
#include <string.h>

/* Its characters are left for the caller to fill in. */
static Object *string_new(Thread *thread, size_t length, Coder coder) {
    size_t size = length << coder;
    Array *bytes = array_new_primitive(thread, TYPE_BYTE, size < INT32_MAX ? (int32_t)size : INT32_MAX);
    Object *string = bytes ? instance_new(thread, known_classes[KNOWN_STRING]) : NULL;
    if (string) {
        field_store(string, classlib_layout.string_value, bytes);
        FIELD_AT(int8_t, string, classlib_layout.string_coder) = (int8_t)coder;
    }
    return string;
}

static Object *string_from_chars(Thread *thread, const uint16_t *chars, size_t length) {
    uint16_t all_bits = 0;
    for (size_t i = 0; i < length; i++)
        all_bits |= chars[i];
    Coder coder = all_bits > UINT8_MAX ? CODER_UTF16 : CODER_LATIN1;
    Object *string = string_new(thread, length, coder);
    if (!string)
        return NULL;
    uint8_t *data = string_bytes(string)->data;
    if (coder == CODER_UTF16) {
        memcpy(data, chars, length * sizeof *chars);
    } else {
        for (size_t i = 0; i < length; i++)
            data[i] = (uint8_t)chars[i];
    }
    return string;
}

Object *string_from_utf16(Thread *thread, const uint16_t *chars, int32_t length) {
    if (length < 0) {
        throw_new(thread, EXC_NEGATIVE_ARRAY_SIZE, "%d", length);
        return NULL;
    }
    return string_from_chars(thread, chars, (size_t)length);
}

/* Reads one code point, and returns how many bytes it took. */
static size_t decode_sequence(const uint8_t *at, size_t available, uint32_t *code_point) {
    size_t length = (size_t)__builtin_clz(~((uint32_t)at[0] << 24));
    *code_point = at[0];
    if (length < 2 || length > 4 || length > available)
        return 1;
    uint32_t value = at[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 1;
        value = value << 6 | (at[i] & 0x3f);
    }
    if (value > 0x10ffff)
        return 1;
    *code_point = value;
    return length;
}

/* Returns the number of characters, which is never above that of bytes. */
static size_t decode(const uint8_t *text, size_t length, uint16_t *chars) {
    size_t count = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code_point;
        at += decode_sequence(text + at, length - at, &code_point);
        if (code_point > UINT16_MAX) {
            chars[count++] = (uint16_t)(0xd800 + ((code_point - 0x10000) >> 10));
            code_point = 0xdc00 + (code_point & 0x3ff);
        }
        chars[count++] = (uint16_t)code_point;
    }
    return count;
}

static bool is_ascii(const char *text, size_t length) {
    uint8_t all_bits = 0;
    for (size_t i = 0; i < length; i++)
        all_bits |= (uint8_t)text[i];
    return all_bits < 0x80;
}

Object *string_from_utf8(Thread *thread, const char *text, size_t length) {
    if (is_ascii(text, length)) {
        Object *string = string_new(thread, length, CODER_LATIN1);
        if (string && length > 0)
            memcpy(string_bytes(string)->data, text, length);
        return string;
    }
    uint16_t *chars = checked_calloc(length, sizeof *chars);
    Object *string = string_from_chars(thread, chars, decode((const uint8_t *)text, length, chars));
    free(chars);
    return string;
}

Object *string_from_text(Thread *thread, const char *text) {
    return string_from_utf8(thread, text, strlen(text));
}

int32_t string_hash_code(const Object *string) {
    uint32_t hash = 0;
    for (int32_t i = 0; i < string_length(string); i++)
        hash = 31 * hash + string_char_at(string, i);
    return (int32_t)hash;
}

bool string_equals(const Object *left, const Object *right) {
    const Array *left_bytes = string_bytes(left), *right_bytes = string_bytes(right);
    return string_coder(left) == string_coder(right) && left_bytes->length == right_bytes->length &&
           memcmp(left_bytes->data, right_bytes->data, (size_t)left_bytes->length) == 0;
}

bool string_is_ascii_text(const Object *string, const char *text, size_t length) {
    const Array *bytes = string_bytes(string);
    return string_coder(string) == CODER_LATIN1 && (size_t)bytes->length == length &&
           memcmp(bytes->data, text, length) == 0 && is_ascii(text, length);
}

void string_get_chars(const Object *string, int32_t start, int32_t count, uint16_t *out) {
    const Array *bytes = string_bytes(string);
    Coder coder = string_coder(string);
    for (size_t i = 0; i < (size_t)count; i++)
        out[i] = coded_char_at(bytes, coder, (size_t)start + i);
}

/* Modified UTF-8 spends two bytes on a zero, and encodes each half of a surrogate pair alone. */
static size_t encoded_length(uint16_t character) {
    if (character >= 0x800)
        return 3;
    return character >= 0x80 || character == 0 ? 2 : 1;
}

/* The characters' bytes if those are their encoding too, or else NULL. */
static const char *encoded_as_stored(const Object *string, size_t start, size_t count) {
    if (string_coder(string) != CODER_LATIN1)
        return NULL;
    const char *text = (const char *)string_bytes(string)->data + start;
    return is_ascii(text, count) && !memchr(text, 0, count) ? text : NULL;
}

size_t string_utf8_length(const Object *string) {
    const Array *bytes = string_bytes(string);
    Coder coder = string_coder(string);
    size_t count = (size_t)string_length(string), length = 0;
    if (encoded_as_stored(string, 0, count))
        return count;
    for (size_t i = 0; i < count; i++)
        length += encoded_length(coded_char_at(bytes, coder, i));
    return length;
}

static char *encode(uint16_t character, char *out) {
    static const uint8_t lead_bits[] = {[1] = 0, [2] = 0xc0, [3] = 0xe0};
    size_t length = encoded_length(character);
    for (size_t i = length - 1; i > 0; i--, character >>= 6)
        out[i] = (char)(0x80 | (character & 0x3f));
    out[0] = (char)(lead_bits[length] | character);
    return out + length;
}

size_t string_get_utf8(const Object *string, int32_t start, int32_t count, char *out) {
    const Array *bytes = string_bytes(string);
    Coder coder = string_coder(string);
    const char *stored = encoded_as_stored(string, (size_t)start, (size_t)count);
    char *end = stored ? mempcpy(out, stored, (size_t)count) : out;
    for (size_t i = 0; !stored && i < (size_t)count; i++)
        end = encode(coded_char_at(bytes, coder, (size_t)start + i), end);
    *end = '\0';
    return (size_t)(end - out);
}

char *string_to_utf8(const Object *string) {
    char *text = checked_realloc(NULL, string_utf8_length(string) + 1);
    string_get_utf8(string, 0, string_length(string), text);
    return text;
}

const Symbol *string_to_symbol(const Object *string) {
    size_t length = (size_t)string_length(string);
    const char *stored = encoded_as_stored(string, 0, length);
    if (stored)
        return symbol_transient(stored, length);
    char *text = string_to_utf8(string);
    const Symbol *symbol = symbol_transient_of(text);
    free(text);
    return symbol;
}
