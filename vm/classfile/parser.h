/* What the parts of the parser share. Private to vm/classfile/.
 * Only the first fault is reported. Reading past the end is a fault that gives zeros, so a caller may read
 * on and test later. A function that returns bool returns false after a fault. */
#pragma once

#include "vm/classfile/attribute_kinds.h"
#include "vm/classfile/pool_entries.h"

/* What is known of a Utf8 entry. However often an entry is named, each check reads it once. */
typedef struct TextFacts {
    uint8_t checks_passed; /* A bit for each TextCheck. */
    AttributeKind attribute_kind;
    uint16_t parameter_slots; /* Once it has passed as a method descriptor. */
} TextFacts;

/* Something that must occur only once in its table. */
typedef struct UniqueKey {
    uint64_t first, second;
} UniqueKey;

typedef struct Parser {
    const uint8_t *at, *end;
    ClassFile *file;
    const ParseOptions *options;
    ParseError *error;
    bool failed;
    const char *class_name; /* For messages. */
    TextFacts *facts;       /* By pool index. */
    unsigned bootstrap_methods_needed;
    UniqueKey *keys, *typed_variables; /* Growable scratch arrays. */
} Parser;

/* Both return false. parse_fail adds " in class file NAME" to the message. */
bool parse_fail(Parser *parser, const char *format, ...) PRINTF_LIKE(2, 3);
bool parse_fail_as(Parser *parser, ParseErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);

static inline bool has_room(Parser *parser, size_t size) {
    return LIKELY(size <= (size_t)(parser->end - parser->at)) ||
           parse_fail_as(parser, PARSE_BAD_FORMAT, "Truncated class file");
}

/* Passes over `size` bytes and returns their start, or NULL if the file has fewer. */
static inline const uint8_t *take_bytes(Parser *parser, size_t size) {
    if (!has_room(parser, size))
        return NULL;
    parser->at += size;
    return parser->at - size;
}

static inline uint16_t take_u2(Parser *parser) {
    const uint8_t *at = take_bytes(parser, 2);
    return at ? read_u2(at) : 0;
}

static inline uint32_t take_u4(Parser *parser) {
    const uint8_t *at = take_bytes(parser, 4);
    return at ? read_u4(at) : 0;
}

static inline bool has_tag(const Parser *parser, unsigned index, uint8_t tag) {
    return index < parser->file->pool_count && parser->file->pool->tags[index] == tag;
}

static inline bool is_utf8_entry(const Parser *parser, unsigned index) {
    return has_tag(parser, index, JVM_CONSTANT_Utf8);
}

static inline bool is_class_entry(const Parser *parser, unsigned index) {
    return has_tag(parser, index, JVM_CONSTANT_Class);
}

/* Sorts the keys, and returns one that occurs twice, or NULL. */
const UniqueKey *sort_and_find_duplicate(UniqueKey *keys, size_t count);
bool sorted_keys_contain(const UniqueKey *keys, size_t count, UniqueKey key);

/* Checks of Utf8 entries. `name` is that of the member, for the message; 0 if there is none. */
bool check_class_name(Parser *parser, unsigned index);
bool check_field_name(Parser *parser, unsigned index);
bool check_method_name(Parser *parser, unsigned index);
bool check_field_descriptor(Parser *parser, unsigned name, unsigned index);
bool check_method_descriptor(Parser *parser, unsigned name, unsigned index);
bool check_parameter_count(Parser *parser, unsigned slots);

/* The first of these also drops the bits that mean nothing. */
bool check_class_access(Parser *parser, uint16_t *access, bool is_inner);
bool check_field_access(Parser *parser, uint16_t access);
bool check_method_access(Parser *parser, uint16_t access, const Symbol *name);

/* The declaration whose table of attributes is being read. */
typedef struct AttributeOwner {
    AttributePlace place;
    MemberInfo *member;
    uint16_t *marks;         /* NULL where marks mean nothing. */
    unsigned argument_slots; /* Of a method, with its receiver. */
    uint32_t code_length;
    uint16_t max_locals;
    uint32_t kinds_seen; /* A bit for each AttributeKind. */
} AttributeOwner;

static inline bool owner_has(const AttributeOwner *owner, AttributeKind kind) {
    return owner->kinds_seen >> kind & 1;
}

/* Each of these starts at `parser->at`, and leaves it after what it has read. */
bool parse_constant_pool(Parser *parser);
bool parse_fields(Parser *parser);
bool parse_methods(Parser *parser);
bool parse_attributes(Parser *parser, AttributeOwner *owner);
bool parse_code(Parser *parser, const AttributeOwner *method, uint32_t length);
bool parse_code_attribute(Parser *parser, const AttributeOwner *code, AttributeKind kind, uint32_t length);
bool parse_class_attribute(Parser *parser, const AttributeOwner *class, AttributeKind kind, uint32_t length);

/* The MARK_* bits in the body of a RuntimeVisibleAnnotations attribute, as far as it is well formed. */
uint16_t marks_of_annotations(const ClassFile *file, Bytes body);
