/* The grammar of names and descriptors. Each check reads its text once. */
#include "vm/classfile/names.h"

#include <string.h>

enum { ENDS_NAME = 1, ANGLE_BRACKET = 2 };

static const uint8_t character_roles[256] = {
    ['.'] = ENDS_NAME, [';'] = ENDS_NAME,     ['['] = ENDS_NAME,
    ['/'] = ENDS_NAME, ['<'] = ANGLE_BRACKET, ['>'] = ANGLE_BRACKET,
};

/* Whether each of the eight bytes lies between 1 and 127. */
static bool is_plain_ascii(const uint8_t *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return ((word | (word - 0x0101010101010101u)) & 0x8080808080808080u) == 0;
}

static bool is_continuation(uint8_t byte) {
    return (byte & 0xc0) == 0x80;
}

/* The number of bytes in the character at `at`, or 0 if it is malformed. */
static size_t character_size(const uint8_t *at, size_t room, bool strict) {
    if (at[0] < 0x80)
        return at[0] != 0;
    if ((at[0] & 0xe0) == 0xc0 && room >= 2 && is_continuation(at[1])) {
        unsigned character = (at[0] & 0x1f) << 6 | (at[1] & 0x3f);
        return !strict || character == 0 || character >= 0x80 ? 2 : 0;
    }
    if ((at[0] & 0xf0) == 0xe0 && room >= 3 && is_continuation(at[1]) && is_continuation(at[2])) {
        unsigned high_bits = (at[0] & 0x0f) << 12 | (at[1] & 0x3f) << 6;
        return !strict || high_bits >= 0x800 ? 3 : 0;
    }
    return 0;
}

bool is_modified_utf8(const char *text, size_t length, bool strict) {
    const uint8_t *at = (const uint8_t *)text;
    while (length > 0) {
        size_t size = length >= 8 && is_plain_ascii(at) ? 8 : character_size(at, length, strict);
        if (size == 0)
            return false;
        at += size;
        length -= size;
    }
    return true;
}

/* Each skip_ function returns the end of what starts at `at`, or NULL if that is malformed. */
static const char *skip_simple_name(const char *at, const char *end, unsigned stop_roles) {
    const char *start = at;
    while (at < end && !(character_roles[(uint8_t)*at] & stop_roles))
        at++;
    return at > start ? at : NULL;
}

static const char *skip_binary_name(const char *at, const char *end) {
    at = skip_simple_name(at, end, ENDS_NAME);
    while (at && at < end && *at == '/')
        at = skip_simple_name(at + 1, end, ENDS_NAME);
    return at;
}

static const char *skip_field_type(const char *at, const char *end) {
    const char *start = at;
    while (at < end && *at == '[')
        at++;
    if (at == end || at - start > MAX_ARRAY_DIMENSIONS)
        return NULL;
    switch (*at) {
    case 'B':
    case 'C':
    case 'D':
    case 'F':
    case 'I':
    case 'J':
    case 'S':
    case 'Z': return at + 1;
    case 'L': at = skip_binary_name(at + 1, end); return at && at < end && *at == ';' ? at + 1 : NULL;
    default: return NULL;
    }
}

static bool text_is(const char *text, size_t length, const char *expected) {
    return length == strlen(expected) && memcmp(text, expected, length) == 0;
}

bool is_field_name(const char *text, size_t length) {
    return skip_simple_name(text, text + length, ENDS_NAME) == text + length;
}

bool is_method_name(const char *text, size_t length) {
    return skip_simple_name(text, text + length, ENDS_NAME | ANGLE_BRACKET) == text + length ||
           text_is(text, length, "<init>") || text_is(text, length, "<clinit>");
}

bool is_binary_name(const char *text, size_t length) {
    return skip_binary_name(text, text + length) == text + length;
}

bool is_class_name(const char *text, size_t length) {
    return length > 0 && text[0] == '[' ? is_field_descriptor(text, length) : is_binary_name(text, length);
}

bool is_field_descriptor(const char *text, size_t length) {
    return skip_field_type(text, text + length) == text + length;
}

int method_descriptor_slots(const char *text, size_t length) {
    if (length == 0 || text[0] != '(')
        return -1;
    const char *at = text + 1, *end = text + length;
    int slots = 0;
    while (at && at < end && *at != ')') {
        slots += *at == 'J' || *at == 'D' ? 2 : 1;
        at = skip_field_type(at, end);
    }
    if (!at || at == end)
        return -1;
    const char *result = at + 1;
    size_t result_length = (size_t)(end - result);
    return text_is(result, result_length, "V") || is_field_descriptor(result, result_length) ? slots : -1;
}
