/* Escaping modified UTF-8 into the letters, digits and underscores of a C name. */
#include "vm/jni/native_name.h"

#include "vm/classfile/descriptor.h"
#include "vm/support/fatal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_ESCAPE = sizeof "_0ffff" - 1 };

/* Modified UTF-8 encodes each UTF-16 unit by itself, in one to three bytes. */
static uint16_t next_unit(const char **at) {
    uint8_t first = (uint8_t)*(*at)++;
    if (first < 0x80)
        return first;
    uint16_t unit = first & (first < 0xe0 ? 0x1f : 0x0f);
    while ((**at & 0xc0) == 0x80)
        unit = (uint16_t)(unit << 6 | (*(*at)++ & 0x3f));
    return unit;
}

static bool is_ascii_alphanumeric(uint16_t unit) {
    return (unit >= '0' && unit <= '9') || (unit >= 'a' && unit <= 'z') || (unit >= 'A' && unit <= 'Z');
}

static char *append_unit(char *out, uint16_t unit) {
    switch (unit) {
    case '/': return stpcpy(out, "_");
    case '_': return stpcpy(out, "_1");
    case ';': return stpcpy(out, "_2");
    case '[': return stpcpy(out, "_3");
    default:
        if (!is_ascii_alphanumeric(unit))
            return out + sprintf(out, "_0%04x", unit);
        *out = (char)unit;
        return out + 1;
    }
}

/* Appends a separator and the escaped text. Returns the new end, or NULL if a digit would follow a
 * separator and so read as an escape. */
static char *append_part(char *out, const char *separator, const char *text, size_t length) {
    out = stpcpy(out, separator);
    for (const char *at = text; at < text + length;) {
        uint16_t unit = next_unit(&at);
        if (out[-1] == '_' && unit >= '0' && unit <= '3')
            return NULL;
        out = append_unit(out, unit);
    }
    return out;
}

char *native_name(const char *class_name, const char *method_name, const char *descriptor) {
    size_t class_length = strlen(class_name), method_length = strlen(method_name);
    size_t parameters_length =
        descriptor ? (size_t)(descriptor_skip_parameters(descriptor + 1) - descriptor - 1) : 0;
    size_t longest = sizeof "Java____" + LONGEST_ESCAPE * (class_length + method_length + parameters_length);
    char *name = checked_calloc(longest, 1);
    char *end = append_part(name, "Java_", class_name, class_length);
    if (end)
        end = append_part(end, "_", method_name, method_length);
    if (end && descriptor)
        end = append_part(end, "__", descriptor + 1, parameters_length);
    if (end)
        return name;
    free(name);
    return NULL;
}
