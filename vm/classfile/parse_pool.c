/* The constant pool (JVMS 4.4), in three passes: where the entries lie, whether each points to entries of the
 * right tags, and whether the texts that it reaches suit it. A trusted file gets only the first. */
#include "vm/classfile/names.h"
#include "vm/classfile/parser.h"
#include "vm/support/fatal.h"

typedef struct TagRule {
    uint8_t size; /* After the tag; 0 if there is no such tag. A Utf8 entry's text follows. */
    uint8_t since;
} TagRule;

static const TagRule tag_rules[256] = {
    [JVM_CONSTANT_Utf8] = {2, JAVA_1},          [JVM_CONSTANT_Integer] = {4, JAVA_1},
    [JVM_CONSTANT_Float] = {4, JAVA_1},         [JVM_CONSTANT_Long] = {8, JAVA_1},
    [JVM_CONSTANT_Double] = {8, JAVA_1},        [JVM_CONSTANT_Class] = {2, JAVA_1},
    [JVM_CONSTANT_String] = {2, JAVA_1},        [JVM_CONSTANT_Fieldref] = {4, JAVA_1},
    [JVM_CONSTANT_Methodref] = {4, JAVA_1},     [JVM_CONSTANT_InterfaceMethodref] = {4, JAVA_1},
    [JVM_CONSTANT_NameAndType] = {4, JAVA_1},   [JVM_CONSTANT_MethodHandle] = {3, JAVA_7},
    [JVM_CONSTANT_MethodType] = {2, JAVA_7},    [JVM_CONSTANT_Dynamic] = {4, JAVA_11},
    [JVM_CONSTANT_InvokeDynamic] = {4, JAVA_7}, [JVM_CONSTANT_Module] = {2, JAVA_9},
    [JVM_CONSTANT_Package] = {2, JAVA_9},
};

/* After the magic number, the version and the count of entries. */
enum { FIRST_ENTRY_OFFSET = 10 };

static bool is_module_tag(uint8_t tag) {
    return tag == JVM_CONSTANT_Module || tag == JVM_CONSTANT_Package;
}

static bool fail_tag(Parser *parser, uint8_t tag) {
    if (tag_rules[tag].size == 0 || is_module_tag(tag))
        return parse_fail(parser, "Unknown constant tag %u", tag);
    return parse_fail(parser, "Class file version does not support constant tag %u", tag);
}

static bool take_text(Parser *parser, uint16_t length) {
    const char *text = (const char *)take_bytes(parser, length);
    if (!text)
        return false;
    return parser->options->trusted ||
           is_modified_utf8(text, length, parser->file->major_version >= JAVA_1_4) ||
           parse_fail(parser, "Illegal UTF8 string in constant pool");
}

/* Leaves in `module_tag` a tag that only a module's description may have, if there is one. */
static bool locate_entries(Parser *parser, uint8_t *module_tag) {
    ClassFile *file = parser->file;
    for (unsigned index = 1; index < file->pool_count; index++) {
        const uint8_t *tag_at = take_bytes(parser, 1);
        if (!tag_at)
            return false;
        uint8_t tag = *tag_at;
        if (tag_rules[tag].size == 0 || file->major_version < tag_rules[tag].since)
            return fail_tag(parser, tag);
        const uint8_t *operands = take_bytes(parser, tag_rules[tag].size);
        if (!operands)
            return false;
        file->pool->tags[index] = tag;
        atomic_init(&file->pool->entries[index], pool_entry_at((size_t)(operands - file->bytes.data)));
        if (tag == JVM_CONSTANT_Utf8) {
            if (!take_text(parser, read_u2(operands)))
                return false;
        } else if (tag == JVM_CONSTANT_Long || tag == JVM_CONSTANT_Double) {
            if (++index == file->pool_count)
                return parse_fail(parser, "Invalid constant pool entry %u", index - 1);
        } else if (is_module_tag(tag)) {
            *module_tag = tag;
        }
    }
    return true;
}

Bytes pool_own_name(const ClassFile *file) {
    unsigned wanted = read_u2(pool_operands(file, file->this_index));
    const uint8_t *at = file->bytes.data + FIRST_ENTRY_OFFSET;
    for (unsigned index = 1; index < wanted; index++) {
        uint8_t tag = pool_tag(file, index);
        if (tag)
            at += 1 + tag_rules[tag].size + (tag == JVM_CONSTANT_Utf8 ? read_u2(at + 1) : 0);
    }
    return (Bytes){at + 3, read_u2(at + 1)};
}

static bool check_link(Parser *parser, const uint8_t *operand, uint8_t tag) {
    return has_tag(parser, read_u2(operand), tag) ||
           parse_fail(parser, "Invalid constant pool index %u", read_u2(operand));
}

static bool check_handle_link(Parser *parser, unsigned index) {
    PoolMethodHandle handle = pool_method_handle(parser->file, index);
    if (handle.member_index == 0 || handle.member_index >= parser->file->pool_count)
        return parse_fail(parser, "Invalid constant pool index %u", handle.member_index);
    uint8_t tag = pool_tag(parser->file, handle.member_index);
    bool may_be_in_interface = parser->file->major_version >= JAVA_8 &&
                               (handle.kind == JVM_REF_invokeStatic || handle.kind == JVM_REF_invokeSpecial);
    const char *wanted;
    bool fits;
    switch (handle.kind) {
    case JVM_REF_getField ... JVM_REF_putStatic:
        wanted = "a field";
        fits = tag == JVM_CONSTANT_Fieldref;
        break;
    case JVM_REF_invokeVirtual ... JVM_REF_newInvokeSpecial:
        wanted = "a method";
        fits =
            tag == JVM_CONSTANT_Methodref || (may_be_in_interface && tag == JVM_CONSTANT_InterfaceMethodref);
        break;
    case JVM_REF_invokeInterface:
        wanted = "an interface method";
        fits = tag == JVM_CONSTANT_InterfaceMethodref;
        break;
    default: return parse_fail(parser, "Bad method handle kind at constant pool index %u", index);
    }
    return fits ||
           parse_fail_as(parser, PARSE_BAD_FORMAT, "Invalid constant pool index %u in class file %s (not %s)",
                         handle.member_index, parser->class_name, wanted);
}

static bool check_links(Parser *parser, unsigned index, uint8_t tag) {
    const uint8_t *operands = pool_operands(parser->file, index);
    switch (tag) {
    case JVM_CONSTANT_Class:
    case JVM_CONSTANT_String:
    case JVM_CONSTANT_MethodType: return check_link(parser, operands, JVM_CONSTANT_Utf8);
    case JVM_CONSTANT_Fieldref:
    case JVM_CONSTANT_Methodref:
    case JVM_CONSTANT_InterfaceMethodref:
        return check_link(parser, operands, JVM_CONSTANT_Class) &&
               check_link(parser, operands + 2, JVM_CONSTANT_NameAndType);
    case JVM_CONSTANT_NameAndType:
        return check_link(parser, operands, JVM_CONSTANT_Utf8) &&
               check_link(parser, operands + 2, JVM_CONSTANT_Utf8);
    case JVM_CONSTANT_MethodHandle: return check_handle_link(parser, index);
    case JVM_CONSTANT_Dynamic:
    case JVM_CONSTANT_InvokeDynamic:
        if (read_u2(operands) >= parser->bootstrap_methods_needed)
            parser->bootstrap_methods_needed = read_u2(operands) + 1u;
        return check_link(parser, operands + 2, JVM_CONSTANT_NameAndType);
    default: return true;
    }
}

typedef struct NameAndType {
    uint16_t name, descriptor;
} NameAndType;

static NameAndType name_and_type_at(const Parser *parser, unsigned index) {
    const uint8_t *operands = pool_operands(parser->file, index);
    return (NameAndType){read_u2(operands), read_u2(operands + 2)};
}

static NameAndType name_and_type_of_member(const Parser *parser, unsigned index) {
    return name_and_type_at(parser, read_u2(pool_operands(parser->file, index) + 2));
}

/* 0 for an empty text. */
static char first_character(const Parser *parser, unsigned index) {
    Bytes text = pool_utf8_bytes(parser->file, index);
    return text.length ? (char)text.data[0] : 0;
}

static bool is_constructor_name(const Parser *parser, unsigned index) {
    return first_character(parser, index) == '<' && pool_utf8(parser->file, index) == SYMBOL("<init>");
}

static bool check_not_empty(Parser *parser, unsigned index) {
    return first_character(parser, index) ||
           parse_fail_as(parser, PARSE_BAD_FORMAT,
                         "Illegal zero length constant pool entry at %u in class %s", index,
                         parser->class_name);
}

static bool check_field_text(Parser *parser, NameAndType field) {
    return check_field_name(parser, field.name) &&
           check_field_descriptor(parser, field.name, field.descriptor);
}

static bool check_method_text(Parser *parser, NameAndType method) {
    return check_method_name(parser, method.name) &&
           check_method_descriptor(parser, method.name, method.descriptor);
}

static bool check_name_and_type(Parser *parser, NameAndType member) {
    if (!check_not_empty(parser, member.descriptor) || !check_not_empty(parser, member.name))
        return false;
    return first_character(parser, member.descriptor) == '(' ? check_method_text(parser, member)
                                                             : check_field_text(parser, member);
}

static bool check_class_method_text(Parser *parser, NameAndType method) {
    if (first_character(parser, method.name) == '<' && !is_constructor_name(parser, method.name))
        return parse_fail(parser, "Bad method name at constant pool index %u", method.name);
    return check_method_text(parser, method);
}

static bool check_handle_text(Parser *parser, PoolMethodHandle handle) {
    if (handle.kind < JVM_REF_invokeVirtual)
        return true;
    uint16_t name = name_and_type_of_member(parser, handle.member_index).name;
    bool must_construct = handle.kind == JVM_REF_newInvokeSpecial;
    return is_constructor_name(parser, name) == must_construct ||
           parse_fail(parser, "Bad %s name at constant pool index %u",
                      must_construct ? "constructor" : "method", name);
}

static bool check_texts(Parser *parser, unsigned index, uint8_t tag) {
    const uint8_t *operands = pool_operands(parser->file, index);
    switch (tag) {
    case JVM_CONSTANT_Class: return check_class_name(parser, read_u2(operands));
    case JVM_CONSTANT_MethodType: return check_method_descriptor(parser, 0, read_u2(operands));
    case JVM_CONSTANT_NameAndType: return check_name_and_type(parser, name_and_type_at(parser, index));
    case JVM_CONSTANT_Fieldref:
    case JVM_CONSTANT_Dynamic: return check_field_text(parser, name_and_type_of_member(parser, index));
    case JVM_CONSTANT_Methodref:
        return check_class_method_text(parser, name_and_type_of_member(parser, index));
    case JVM_CONSTANT_InterfaceMethodref:
    case JVM_CONSTANT_InvokeDynamic: return check_method_text(parser, name_and_type_of_member(parser, index));
    case JVM_CONSTANT_MethodHandle: return check_handle_text(parser, pool_method_handle(parser->file, index));
    default: return true;
    }
}

static inline bool check_each_entry(Parser *parser,
                                    bool (*check)(Parser *parser, unsigned index, uint8_t tag)) {
    for (unsigned index = 1; index < parser->file->pool_count; index++) {
        uint8_t tag = parser->file->pool->tags[index];
        if (tag > JVM_CONSTANT_Utf8 && !check(parser, index, tag))
            return false;
    }
    return true;
}

/* A module's description is refused for what it is, and anything else for the tag. */
static bool fail_module_tag(Parser *parser, uint8_t tag) {
    uint16_t access = take_u2(parser);
    return check_class_access(parser, &access, false) && fail_tag(parser, tag);
}

bool parse_constant_pool(Parser *parser) {
    ClassFile *file = parser->file;
    size_t count = file->pool_count = take_u2(parser);
    if (count == 0)
        return parse_fail(parser, "Illegal constant pool size 0");
    file->pool = checked_calloc(1, sizeof(ConstantPool) + count * (sizeof(uintptr_t) + sizeof(uint8_t)));
    file->pool->tags = (uint8_t *)(file->pool->entries + count);
    file->pool->is_permanent = parser->options->is_permanent;
    parser->facts = checked_calloc(count, sizeof(TextFacts));

    uint8_t module_tag = 0;
    const uint8_t *start = parser->at;
    if (!locate_entries(parser, &module_tag))
        return false;
    file->pool_bytes = (Bytes){start, (uint32_t)(parser->at - start)};
    if (module_tag)
        return fail_module_tag(parser, module_tag);
    return parser->options->trusted ||
           (check_each_entry(parser, check_links) && check_each_entry(parser, check_texts));
}
