/* Checking the names and descriptors in Utf8 entries. Those of a trusted file pass unread. */
#include "vm/classfile/descriptor.h"
#include "vm/classfile/names.h"
#include "vm/classfile/parser.h"

#include <string.h>

typedef enum TextCheck { CLASS_NAME, FIELD_NAME, METHOD_NAME, FIELD_DESCRIPTOR, METHOD_DESCRIPTOR } TextCheck;

static bool run_check(TextCheck check, const char *text, size_t length, TextFacts *facts) {
    switch (check) {
    case CLASS_NAME: return is_class_name(text, length);
    case FIELD_NAME: return is_field_name(text, length);
    case METHOD_NAME: return is_method_name(text, length);
    case FIELD_DESCRIPTOR: return is_field_descriptor(text, length);
    case METHOD_DESCRIPTOR: break;
    }
    int slots = method_descriptor_slots(text, length);
    facts->parameter_slots = slots > UINT16_MAX ? UINT16_MAX : (uint16_t)slots;
    return slots >= 0;
}

static bool passes(Parser *parser, unsigned index, TextCheck check) {
    TextFacts *facts = &parser->facts[index];
    if (parser->options->trusted || facts->checks_passed >> check & 1)
        return true;
    Bytes text = pool_utf8_bytes(parser->file, index);
    if (!run_check(check, (const char *)text.data, text.length, facts))
        return false;
    facts->checks_passed |= 1 << check;
    return true;
}

static const char *text_of(const Parser *parser, unsigned index) {
    return index ? pool_utf8(parser->file, index)->text : "";
}

static bool fail_name(Parser *parser, const char *kind, unsigned index) {
    return parse_fail_as(parser, PARSE_BAD_FORMAT, "Illegal %s name \"%s\" in class %s", kind,
                         text_of(parser, index), parser->class_name);
}

/* Whether the first fault in a descriptor is the name of a class. */
static bool has_bad_class_name(const char *at) {
    while (*(at += strspn(at, "()[BCDFIJSZ")) == 'L') {
        const char *end = strchr(at, ';');
        if (!end || !is_binary_name(at + 1, (size_t)(end - at - 1)))
            return end;
        at = end + 1;
    }
    return false;
}

static bool fail_descriptor(Parser *parser, const char *kind, unsigned name, unsigned index) {
    if (has_bad_class_name(text_of(parser, index)))
        return parse_fail(parser, "Class name is empty or contains illegal character in descriptor");
    return parse_fail_as(parser, PARSE_BAD_FORMAT, "%s \"%s\" in class %s has illegal signature \"%s\"", kind,
                         text_of(parser, name), parser->class_name, text_of(parser, index));
}

bool check_class_name(Parser *parser, unsigned index) {
    return passes(parser, index, CLASS_NAME) ||
           parse_fail(parser, "Illegal class name \"%s\"", text_of(parser, index));
}

bool check_field_name(Parser *parser, unsigned index) {
    return passes(parser, index, FIELD_NAME) || fail_name(parser, "field", index);
}

bool check_method_name(Parser *parser, unsigned index) {
    return passes(parser, index, METHOD_NAME) || fail_name(parser, "method", index);
}

bool check_field_descriptor(Parser *parser, unsigned name, unsigned index) {
    return passes(parser, index, FIELD_DESCRIPTOR) || fail_descriptor(parser, "Field", name, index);
}

/* The initializers return nothing, and since Java 7 the class's takes nothing. */
static bool suits_name(const Parser *parser, unsigned name, unsigned index) {
    Bytes name_text = name ? pool_utf8_bytes(parser->file, name) : (Bytes){0};
    if (parser->options->trusted || name_text.length == 0 || name_text.data[0] != '<')
        return true;
    Bytes descriptor = pool_utf8_bytes(parser->file, index);
    if (descriptor.data[descriptor.length - 1] != 'V')
        return false;
    return parser->file->major_version < JAVA_7 || parser->facts[index].parameter_slots == 0 ||
           pool_utf8(parser->file, name) != SYMBOL("<clinit>");
}

bool check_method_descriptor(Parser *parser, unsigned name, unsigned index) {
    if (!passes(parser, index, METHOD_DESCRIPTOR) || !suits_name(parser, name, index))
        return fail_descriptor(parser, "Method", name, index);
    return check_parameter_count(parser, parser->facts[index].parameter_slots);
}

bool check_parameter_count(Parser *parser, unsigned slots) {
    return slots <= MAX_PARAMETERS || parse_fail(parser, "Too many arguments in method signature");
}
