#include "vm/link/redefinition_rules.h"

#include "vm/classfile/comparison.h"
#include "vm/classfile/constant_pool.h"
#include "vm/link/member.h"
#include "vm/support/containers.h"

#include <string.h>

#define UNSUPPORTED(change) JVMTI_ERROR_UNSUPPORTED_REDEFINITION_##change

static bool supertypes_match(const ClassFile *file, const ClassFile *later) {
    bool matches = file->super_name == later->super_name && file->interface_count == later->interface_count;
    for (unsigned i = 0; matches && i < file->interface_count; i++)
        matches = file->interface_names[i] == later->interface_names[i];
    return matches;
}

static bool fields_match(const ClassFile *file, const ClassFile *later) {
    bool matches = file->field_count == later->field_count;
    for (unsigned i = 0; matches && i < file->field_count; i++) {
        const MemberInfo *one = &file->fields[i], *other = &later->fields[i];
        matches =
            one->name == other->name && one->descriptor == other->descriptor && one->access == other->access;
    }
    return matches;
}

static int compare_addresses(const void *left, const void *right) {
    uintptr_t one = *(const uintptr_t *)left, other = *(const uintptr_t *)right;
    return (one > other) - (one < other);
}

/* The classes that an attribute names, as a sorted stb_ds array. Its indices follow `skipped` bytes. */
static const Symbol **named_classes(const ClassFile *file, const char *attribute_name, uint32_t skipped) {
    Bytes attribute = attribute_find(file, file->attributes, attribute_name);
    const Symbol **names = NULL;
    for (uint32_t at = skipped; at < attribute.length; at += 2)
        arrput(names, pool_text(file, read_u2(attribute.data + at)));
    if (names)
        qsort(names, arrlenu(names), sizeof *names, compare_addresses);
    return names;
}

static bool class_lists_match(const ClassFile *file, const ClassFile *later, const char *attribute_name,
                              uint32_t skipped) {
    const Symbol **one = named_classes(file, attribute_name, skipped),
                 **other = named_classes(later, attribute_name, skipped);
    bool matches =
        arrlen(one) == arrlen(other) && (!one || memcmp(one, other, arrlenu(one) * sizeof *one) == 0);
    arrfree(one);
    arrfree(other);
    return matches;
}

static bool components_match(const ClassFile *file, const ClassFile *later) {
    const uint8_t *one = attribute_find(file, file->attributes, "Record").data;
    const uint8_t *other = attribute_find(later, later->attributes, "Record").data;
    if (!one || !other || read_u2(one) != read_u2(other))
        return one == other;
    unsigned left = read_u2(one);
    for (one += 2, other += 2; left > 0;
         left--, one = record_component_after(one), other = record_component_after(other)) {
        if (!pool_entries_match(file, read_u2(one), later, read_u2(other)) ||
            !pool_entries_match(file, read_u2(one + 2), later, read_u2(other + 2)))
            return false;
    }
    return true;
}

static bool attributes_match(const ClassFile *file, const ClassFile *later) {
    return class_lists_match(file, later, "NestHost", 0) &&
           class_lists_match(file, later, "NestMembers", 2) &&
           class_lists_match(file, later, "PermittedSubclasses", 2) && components_match(file, later);
}

/* A method may become native, or cease to be: that is how an agent wraps one. */
static jvmtiError place_method(const ClassFile *file, const MemberInfo *method, MemberInfo *ordered) {
    const Method *present = class_declared_method(file->class, method->name, method->descriptor);
    if (!present)
        return UNSUPPORTED(METHOD_ADDED);
    ordered[present - file->class->methods] = *method;
    return (present->info->access ^ method->access) & ~JVM_ACC_NATIVE ? UNSUPPORTED(METHOD_MODIFIERS_CHANGED)
                                                                      : JVMTI_ERROR_NONE;
}

static jvmtiError order_methods(const ClassFile *file, ClassFile *later) {
    MemberInfo *ordered = checked_calloc(file->method_count + 1u, sizeof *ordered);
    jvmtiError error = JVMTI_ERROR_NONE;
    for (unsigned i = 0; !error && i < later->method_count; i++)
        error = place_method(file, &later->methods[i], ordered);
    if (!error && later->method_count < file->method_count)
        error = UNSUPPORTED(METHOD_DELETED);
    for (unsigned i = 0; !error && i < later->method_count; i++)
        later->methods[i] = ordered[i];
    free(ordered);
    return error;
}

jvmtiError redefinition_check(const ClassFile *file, ClassFile *later) {
    if (file->name != later->name)
        return JVMTI_ERROR_NAMES_DONT_MATCH;
    if (!supertypes_match(file, later))
        return UNSUPPORTED(HIERARCHY_CHANGED);
    if ((file->access ^ later->access) & ~JVM_ACC_SUPER)
        return UNSUPPORTED(CLASS_MODIFIERS_CHANGED);
    if (!attributes_match(file, later))
        return UNSUPPORTED(CLASS_ATTRIBUTE_CHANGED);
    return fields_match(file, later) ? order_methods(file, later) : UNSUPPORTED(SCHEMA_CHANGED);
}
