/* Finding attributes in a class file that has been parsed. */
#include "vm/classfile/attribute_kinds.h"
#include "vm/classfile/constant_pool.h"

#include <string.h>

#define AS_RULE(name, since, places, may_repeat) \
    [ATTRIBUTE_##name] = {#name, sizeof #name - 1, since, places, may_repeat},
const AttributeRule attribute_rules[ATTRIBUTE_KIND_COUNT] = {ATTRIBUTE_KINDS(AS_RULE)};

static bool bytes_equal(Bytes bytes, const char *text, size_t length) {
    return bytes.length == length && memcmp(bytes.data, text, length) == 0;
}

AttributeKind attribute_kind_of(Bytes name) {
    for (AttributeKind kind = ATTRIBUTE_UNKNOWN + 1; kind < ATTRIBUTE_KIND_COUNT; kind++)
        if (bytes_equal(name, attribute_rules[kind].name, attribute_rules[kind].name_length))
            return kind;
    return ATTRIBUTE_UNKNOWN;
}

static bool is_ignored(const ClassFile *file, AttributeKind kind) {
    return file->major_version < attribute_rules[kind].since ||
           (kind == ATTRIBUTE_InnerClasses && file->inner_classes_form_cycle);
}

Bytes attribute_next(const ClassFile *file, AttributeWalk *walk, const char *name) {
    size_t name_length = strlen(name);
    while (walk->left > 0) {
        Bytes found = pool_utf8_bytes(file, read_u2(walk->at));
        Bytes body = {walk->at + 6, read_u4(walk->at + 2)};
        walk->at = body.data + body.length;
        walk->left--;
        if (bytes_equal(found, name, name_length) && !is_ignored(file, attribute_kind_of(found)))
            return body;
    }
    return (Bytes){0};
}

Bytes attribute_find(const ClassFile *file, const uint8_t *attributes, const char *name) {
    AttributeWalk walk = attribute_walk(attributes);
    return attribute_next(file, &walk, name);
}

CodeAttribute code_attribute(const ClassFile *file, const MemberInfo *method) {
    const uint8_t *at = attribute_find(file, method->attributes, "Code").data;
    if (!at)
        return (CodeAttribute){0};
    CodeAttribute code = {
        .max_stack = read_u2(at), .max_locals = read_u2(at + 2), .bytecode = {at + 8, read_u4(at + 4)}};
    const uint8_t *table = code.bytecode.data + code.bytecode.length;
    code.handler_count = read_u2(table);
    code.handlers = table + 2;
    code.attributes = code.handlers + 8 * (size_t)code.handler_count;
    return code;
}

/* Entries come in any order. Of several with the nearest start the last wins, unless it is an exact match. */
int line_number_at(const ClassFile *file, const MemberInfo *method, int bytecode_index) {
    CodeAttribute code = code_attribute(file, method);
    if (!code.bytecode.data)
        return -1;
    int best_start = 0, best_line = -1;
    AttributeWalk walk = attribute_walk(code.attributes);
    for (Bytes table; (table = attribute_next(file, &walk, "LineNumberTable")).data;) {
        for (const uint8_t *entry = table.data + 2; entry < table.data + table.length; entry += 4) {
            int start = read_u2(entry);
            if (start == bytecode_index)
                return read_u2(entry + 2);
            if (start < bytecode_index && start >= best_start) {
                best_start = start;
                best_line = read_u2(entry + 2);
            }
        }
    }
    return best_line;
}
