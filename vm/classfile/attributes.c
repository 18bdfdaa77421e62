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

const uint8_t *record_component_after(const uint8_t *entry) {
    const uint8_t *at = entry + 6;
    for (unsigned left = read_u2(entry + 4); left > 0; left--)
        at += 6 + read_u4(at + 2);
    return at;
}

CodeAttribute code_attribute(const MemberInfo *method) {
    const uint8_t *at = member_attribute(method, "Code").data;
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

LineWalk line_walk(const MemberInfo *method) {
    CodeAttribute code = code_attribute(method);
    return (LineWalk){.file = method->file,
                      .tables = code.bytecode.data ? attribute_walk(code.attributes) : (AttributeWalk){0}};
}

bool line_walk_next(LineWalk *walk) {
    enum { ENTRY_SIZE = 4 };
    while (walk->rest.length == 0) {
        Bytes table = attribute_next(walk->file, &walk->tables, "LineNumberTable");
        if (!table.data)
            return false;
        walk->rest = (Bytes){table.data + 2, table.length - 2};
    }
    walk->start = read_u2(walk->rest.data);
    walk->line = read_u2(walk->rest.data + 2);
    walk->rest = (Bytes){walk->rest.data + ENTRY_SIZE, walk->rest.length - ENTRY_SIZE};
    return true;
}

/* Entries come in any order. Of several with the nearest start the last wins, unless it is an exact match. */
int line_number_at(const MemberInfo *method, int bytecode_index) {
    int best_start = 0, best_line = -1;
    for (LineWalk walk = line_walk(method); line_walk_next(&walk);) {
        if (walk.start == bytecode_index)
            return walk.line;
        if (walk.start < bytecode_index && walk.start >= best_start) {
            best_start = walk.start;
            best_line = walk.line;
        }
    }
    return best_line;
}
