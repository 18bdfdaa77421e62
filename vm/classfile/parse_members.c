/* Fields and methods (JVMS 4.5 and 4.6). */
#include "vm/classfile/parser.h"
#include "vm/support/containers.h"

enum {
    COMMON_FLAGS = JVM_ACC_PUBLIC | JVM_ACC_PRIVATE | JVM_ACC_PROTECTED | JVM_ACC_STATIC | JVM_ACC_FINAL |
                   JVM_ACC_SYNTHETIC,
    FIELD_FLAGS = COMMON_FLAGS | JVM_ACC_VOLATILE | JVM_ACC_TRANSIENT | JVM_ACC_ENUM,
    METHOD_FLAGS = COMMON_FLAGS | JVM_ACC_SYNCHRONIZED | JVM_ACC_BRIDGE | JVM_ACC_VARARGS | JVM_ACC_NATIVE |
                   JVM_ACC_ABSTRACT | JVM_ACC_STRICT,
};

static bool parse_field(Parser *parser, MemberInfo *field) {
    field->access = take_u2(parser) & FIELD_FLAGS;
    uint16_t name = take_u2(parser);
    uint16_t descriptor = take_u2(parser);
    if (!check_field_access(parser, field->access))
        return false;
    if (!is_utf8_entry(parser, name))
        return parse_fail(parser, "Invalid constant pool index %u for field name", name);
    if (!check_field_name(parser, name))
        return false;
    if (!is_utf8_entry(parser, descriptor))
        return parse_fail(parser, "Invalid constant pool index %u for field signature", descriptor);
    if (!check_field_descriptor(parser, name, descriptor))
        return false;
    field->name = pool_utf8(parser->file, name);
    field->descriptor = pool_utf8(parser->file, descriptor);
    field->attributes = parser->at;
    return parse_attributes(parser,
                            &(AttributeOwner){.place = IN_FIELD, .member = field, .marks = &field->marks});
}

/* A class initializer's other flags are ignored. */
static bool settle_method_access(Parser *parser, MemberInfo *method) {
    unsigned version = parser->file->major_version;
    if (method->name != SYMBOL("<clinit>")) {
        if (!check_method_access(parser, method->access, method->name))
            return false;
        method->access &= METHOD_FLAGS;
    } else if (version < JAVA_7) {
        method->access = JVM_ACC_STATIC;
    } else if (method->access & JVM_ACC_STATIC) {
        method->access &= JVM_ACC_STATIC | (version < JAVA_17 ? JVM_ACC_STRICT : 0);
    } else {
        return parse_fail(parser, "Method <clinit> is not static");
    }
    return !(parser->file->access & JVM_ACC_INTERFACE) || method->name != SYMBOL("<init>") ||
           parse_fail(parser, "Interface cannot have a method named <init>");
}

static bool parse_method(Parser *parser, MemberInfo *method) {
    method->access = take_u2(parser);
    uint16_t name = take_u2(parser);
    uint16_t descriptor = take_u2(parser);
    if (!is_utf8_entry(parser, name))
        return parse_fail(parser, "Illegal constant pool index %u for method name", name);
    if (!check_method_name(parser, name))
        return false;
    if (!is_utf8_entry(parser, descriptor))
        return parse_fail(parser, "Illegal constant pool index %u for method signature", descriptor);
    method->name = pool_utf8(parser->file, name);
    method->descriptor = pool_utf8(parser->file, descriptor);
    method->attributes = parser->at;
    if (!settle_method_access(parser, method) || !check_method_descriptor(parser, name, descriptor))
        return false;

    AttributeOwner owner = {.place = IN_METHOD, .member = method, .marks = &method->marks};
    owner.argument_slots = parser->facts[descriptor].parameter_slots + !(method->access & JVM_ACC_STATIC);
    if (!check_parameter_count(parser, owner.argument_slots) || !parse_attributes(parser, &owner))
        return false;
    return owner_has(&owner, ATTRIBUTE_Code) || (method->access & (JVM_ACC_NATIVE | JVM_ACC_ABSTRACT)) ||
           parse_fail(parser, "Absent Code attribute in method that is not native or abstract");
}

static bool check_members_differ(Parser *parser, const MemberInfo *members, unsigned count,
                                 const char *kind) {
    arrsetlen(parser->keys, count);
    for (unsigned i = 0; i < count; i++)
        parser->keys[i] = (UniqueKey){(uintptr_t)members[i].name, (uintptr_t)members[i].descriptor};
    const UniqueKey *duplicate = sort_and_find_duplicate(parser->keys, count);
    return !duplicate ||
           parse_fail(parser, "Duplicate %s name \"%s\" with signature \"%s\"", kind,
                      ((const Symbol *)duplicate->first)->text, ((const Symbol *)duplicate->second)->text);
}

static bool parse_members(Parser *parser, MemberInfo **members, uint16_t *count, const char *kind,
                          bool (*parse_member)(Parser *parser, MemberInfo *member)) {
    *count = take_u2(parser);
    if (*count == 0)
        return true;
    *members = checked_calloc(*count, sizeof(MemberInfo));
    for (unsigned i = 0; i < *count; i++) {
        (*members)[i].file = parser->file;
        if (!parse_member(parser, &(*members)[i]))
            return false;
    }
    return parser->options->trusted || check_members_differ(parser, *members, *count, kind);
}

bool parse_fields(Parser *parser) {
    return parse_members(parser, &parser->file->fields, &parser->file->field_count, "field", parse_field);
}

bool parse_methods(Parser *parser) {
    return parse_members(parser, &parser->file->methods, &parser->file->method_count, "method", parse_method);
}
