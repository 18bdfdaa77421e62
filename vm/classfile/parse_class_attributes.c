/* The attributes that only a class has. */
#include "vm/classfile/parser.h"
#include "vm/support/containers.h"

enum { INNER_CLASS_SIZE = 8 };

static bool check_length(Parser *parser, AttributeKind kind, uint32_t length, uint32_t expected) {
    return length == expected || parse_fail(parser, "Wrong %s attribute length", attribute_rules[kind].name);
}

static bool parse_source_file(Parser *parser) {
    uint16_t index = take_u2(parser);
    return is_utf8_entry(parser, index) ||
           parse_fail(parser, "Invalid SourceFile attribute at constant pool index %u", index);
}

static bool parse_enclosing_method(Parser *parser, uint32_t length) {
    if (length != 4)
        return parse_fail(parser, "Wrong EnclosingMethod attribute length %u", length);
    uint16_t class = take_u2(parser);
    uint16_t method = take_u2(parser);
    if (!is_class_entry(parser, class))
        return parse_fail(parser, "Invalid %sclass index in EnclosingMethod attribute",
                          class ? "or out-of-bounds " : "");
    return method == 0 || has_tag(parser, method, JVM_CONSTANT_NameAndType) ||
           parse_fail(parser, "Invalid or out-of-bounds method index in EnclosingMethod attribute");
}

static bool check_class_index(Parser *parser, unsigned index, const char *role) {
    return is_class_entry(parser, index) || parse_fail(parser, "%s %u has bad constant type", role, index);
}

static bool parse_class_list(Parser *parser, AttributeKind kind, uint32_t length, const char *role) {
    if (!has_room(parser, length))
        return false;
    unsigned count = take_u2(parser);
    for (unsigned i = 0; i < count; i++)
        if (!check_class_index(parser, take_u2(parser), role))
            return false;
    return check_length(parser, kind, length, 2 + 2 * count);
}

static bool parse_inner_class(Parser *parser, const uint8_t *at, UniqueKey *key) {
    uint16_t inner = read_u2(at), outer = read_u2(at + 2), name = read_u2(at + 4), access = read_u2(at + 6);
    if (!check_class_index(parser, inner, "inner_class_info_index"))
        return false;
    if (outer != 0 && !check_class_index(parser, outer, "outer_class_info_index"))
        return false;
    if (outer != 0 && pool_text(parser->file, outer)->text[0] == '[')
        return parse_fail(parser, "Outer class is an array class in InnerClasses attribute");
    if (name != 0 && !is_utf8_entry(parser, name))
        return parse_fail(parser, "inner_name_index %u has bad constant type", name);
    if (inner == outer)
        return parse_fail(parser, "Class is both outer and inner class");
    if (!check_class_access(parser, &access, true))
        return false;
    *key = (UniqueKey){read_u4(at), (uint32_t)name << 16 | access};
    return true;
}

typedef struct Nesting {
    const Symbol *key; /* The inner class. */
    const Symbol *outer;
    ptrdiff_t first_walk; /* The number of the walk that first came here, counted from 1. */
} Nesting;

/* Reflection follows these links outwards, and must come to an end. */
static bool nesting_has_cycle(const ClassFile *file, const uint8_t *table, const uint8_t *end) {
    Nesting *nestings = NULL;
    for (const uint8_t *at = table; at < end; at += INNER_CLASS_SIZE) {
        Nesting nesting = {pool_text(file, read_u2(at)),
                           read_u2(at + 2) ? pool_text(file, read_u2(at + 2)) : NULL};
        if (hmgeti(nestings, nesting.key) < 0)
            hmputs(nestings, nesting);
    }
    bool found = false;
    for (ptrdiff_t walk = 1; walk <= hmlen(nestings) && !found; walk++) {
        ptrdiff_t at = walk - 1;
        for (; at >= 0 && !nestings[at].first_walk; at = hmgeti(nestings, nestings[at].outer))
            nestings[at].first_walk = walk;
        found = at >= 0 && nestings[at].first_walk == walk;
    }
    hmfree(nestings);
    return found;
}

static bool parse_inner_classes(Parser *parser, uint32_t length) {
    unsigned count = take_u2(parser);
    const uint8_t *table = take_bytes(parser, INNER_CLASS_SIZE * count);
    if (!table)
        return false;
    arrsetlen(parser->keys, count);
    for (size_t i = 0; i < count; i++)
        if (!parse_inner_class(parser, table + INNER_CLASS_SIZE * i, &parser->keys[i]))
            return false;
    if (parser->file->major_version >= JAVA_5 && sort_and_find_duplicate(parser->keys, count))
        return parse_fail(parser, "Duplicate entry in InnerClasses attribute");
    parser->file->inner_classes_form_cycle = nesting_has_cycle(parser->file, table, parser->at);

    /* Old compilers left bytes after the entries. */
    uint32_t used = 2 + INNER_CLASS_SIZE * count;
    if (parser->file->major_version < JAVA_5 && length > used)
        return take_bytes(parser, length - used);
    return check_length(parser, ATTRIBUTE_InnerClasses, length, used);
}

static bool is_loadable(uint8_t tag) {
    return (tag >= JVM_CONSTANT_Integer && tag <= JVM_CONSTANT_String) ||
           (tag >= JVM_CONSTANT_MethodHandle && tag <= JVM_CONSTANT_Dynamic);
}

static bool parse_bootstrap_method(Parser *parser, const uint8_t *end) {
    uint16_t handle = take_u2(parser);
    unsigned argument_count = take_u2(parser);
    if (!has_tag(parser, handle, JVM_CONSTANT_MethodHandle))
        return parse_fail(parser, "bootstrap_method_index %u has bad constant type", handle);
    if (end - parser->at < 2 * argument_count)
        return parse_fail(parser,
                          "Invalid BootstrapMethods num_bootstrap_methods or num_bootstrap_arguments value");
    for (unsigned i = 0; i < argument_count; i++) {
        uint16_t argument = take_u2(parser);
        if (!is_loadable(pool_tag(parser->file, argument)))
            return parse_fail(parser, "argument_index %u has bad constant type", argument);
    }
    return true;
}

static bool parse_bootstrap_methods(Parser *parser, uint32_t length) {
    if (length < 2)
        return parse_fail(parser, "Invalid BootstrapMethods attribute length %u", length);
    const uint8_t *end = parser->at + length;
    unsigned count = take_u2(parser);
    if (count < parser->bootstrap_methods_needed)
        return parse_fail(parser, "Short length on BootstrapMethods");
    const uint8_t **methods = parser->file->pool->bootstrap_methods = checked_calloc(count, sizeof *methods);
    for (unsigned i = 0; i < count; i++) {
        methods[i] = parser->at;
        if (!parse_bootstrap_method(parser, end))
            return false;
    }
    return parser->at == end || parse_fail(parser, "Bad length on BootstrapMethods");
}

static bool parse_record_component(Parser *parser) {
    uint16_t name = take_u2(parser);
    uint16_t descriptor = take_u2(parser);
    if (!is_utf8_entry(parser, name))
        return parse_fail(parser, "Invalid constant pool index %u for name in Record attribute", name);
    if (!check_field_name(parser, name))
        return false;
    if (!is_utf8_entry(parser, descriptor))
        return parse_fail(parser, "Invalid constant pool index %u for descriptor in Record attribute",
                          descriptor);
    return check_field_descriptor(parser, name, descriptor) &&
           parse_attributes(parser, &(AttributeOwner){.place = IN_COMPONENT});
}

static bool parse_record(Parser *parser, uint32_t length) {
    const uint8_t *start = parser->at;
    for (unsigned left = take_u2(parser); left > 0; left--)
        if (!parse_record_component(parser))
            return false;
    return parser->at - start == length || parse_fail(parser, "Record attribute has wrong length");
}

bool parse_class_attribute(Parser *parser, const AttributeOwner *class, AttributeKind kind, uint32_t length) {
    switch (kind) {
    case ATTRIBUTE_SourceFile: return check_length(parser, kind, length, 2) && parse_source_file(parser);
    case ATTRIBUTE_EnclosingMethod: return parse_enclosing_method(parser, length);
    case ATTRIBUTE_InnerClasses: return has_room(parser, length) && parse_inner_classes(parser, length);
    case ATTRIBUTE_BootstrapMethods:
        return has_room(parser, length) && parse_bootstrap_methods(parser, length);
    case ATTRIBUTE_Record: return has_room(parser, length) && parse_record(parser, length);
    case ATTRIBUTE_NestHost:
        if (owner_has(class, ATTRIBUTE_NestMembers))
            return parse_fail(parser, "Conflicting NestMembers and NestHost attributes");
        return check_length(parser, kind, length, 2) &&
               check_class_index(parser, take_u2(parser), "Nest-host class_info_index");
    case ATTRIBUTE_NestMembers:
        if (owner_has(class, ATTRIBUTE_NestHost))
            return parse_fail(parser, "Conflicting NestHost and NestMembers attributes");
        return parse_class_list(parser, kind, length, "Nest member class_info_index");
    case ATTRIBUTE_PermittedSubclasses:
        if (parser->file->access & JVM_ACC_FINAL)
            return parse_fail(parser, "PermittedSubclasses attribute in final class");
        return parse_class_list(parser, kind, length, "Permitted subclass class_info_index");
    default: return take_bytes(parser, length);
    }
}
