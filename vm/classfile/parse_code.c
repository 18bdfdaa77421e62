/* The Code attribute and its tables (JVMS 4.7.3 and 4.7.12 to 4.7.14). The instructions and the stack maps
 * are left to the verifier. */
#include "vm/classfile/parser.h"
#include "vm/support/containers.h"

enum { MAX_CODE_LENGTH = 0xffff, HANDLER_SIZE = 8, LINE_SIZE = 4, VARIABLE_SIZE = 10 };

static bool parse_handlers(Parser *parser, uint32_t code_length) {
    unsigned count = take_u2(parser);
    const uint8_t *table = take_bytes(parser, HANDLER_SIZE * count);
    if (!table)
        return false;
    for (const uint8_t *at = table; at < parser->at; at += HANDLER_SIZE) {
        uint16_t start = read_u2(at), end = read_u2(at + 2), handler = read_u2(at + 4),
                 caught = read_u2(at + 6);
        if (start >= end || end > code_length)
            return parse_fail(parser, "Illegal exception table range");
        if (handler >= code_length)
            return parse_fail(parser, "Illegal exception table handler");
        if (caught != 0 && !is_class_entry(parser, caught))
            return parse_fail(parser, "Catch type in exception table has bad constant type");
    }
    return true;
}

static bool parse_line_numbers(Parser *parser, const AttributeOwner *code, uint32_t length) {
    unsigned count = take_u2(parser);
    if (length != 2 + LINE_SIZE * count)
        return parse_fail(parser, "LineNumberTable attribute has wrong length");
    const uint8_t *table = take_bytes(parser, LINE_SIZE * count);
    if (!table)
        return false;
    for (const uint8_t *at = table; at < parser->at; at += LINE_SIZE)
        if (read_u2(at) >= code->code_length)
            return parse_fail(parser, "Invalid pc in LineNumberTable");
    return true;
}

static bool check_variable(Parser *parser, const AttributeOwner *code, AttributeKind kind,
                           const uint8_t *at) {
    const char *table = attribute_rules[kind].name;
    unsigned start = read_u2(at), length = read_u2(at + 2), name = read_u2(at + 4), type = read_u2(at + 6);
    unsigned slot = read_u2(at + 8), last_slot = slot;
    if (start >= code->code_length)
        return parse_fail(parser, "Invalid start_pc %u in %s", start, table);
    if (start + length > code->code_length)
        return parse_fail(parser, "Invalid length %u in %s", length, table);
    if (!is_utf8_entry(parser, name))
        return parse_fail(parser, "Name index %u in %s has bad constant type", name, table);
    if (!is_utf8_entry(parser, type))
        return parse_fail(parser, "Signature index %u in %s has bad constant type", type, table);
    if (!check_field_name(parser, name))
        return false;
    if (kind == ATTRIBUTE_LocalVariableTable) {
        if (!check_field_descriptor(parser, name, type))
            return false;
        uint8_t letter = pool_utf8_bytes(parser->file, type).data[0];
        last_slot += letter == 'J' || letter == 'D';
    }
    return last_slot < code->max_locals || parse_fail(parser, "Invalid index %u in %s", slot, table);
}

/* A variable is known by its name, range and slot. */
static UniqueKey variable_key(const uint8_t *at) {
    return (UniqueKey){read_u2(at + 4), (uint64_t)read_u4(at) << 16 | read_u2(at + 8)};
}

static const char *variable_name(const Parser *parser, const UniqueKey *key) {
    return pool_utf8(parser->file, (unsigned)key->first)->text;
}

static bool parse_variables(Parser *parser, const AttributeOwner *code, AttributeKind kind, uint32_t length) {
    unsigned count = take_u2(parser);
    if (length != 2 + VARIABLE_SIZE * count)
        return parse_fail(parser, "%s has wrong length", attribute_rules[kind].name);
    const uint8_t *table = take_bytes(parser, VARIABLE_SIZE * count);
    if (!table)
        return false;
    UniqueKey **keys = kind == ATTRIBUTE_LocalVariableTable ? &parser->keys : &parser->typed_variables;
    for (const uint8_t *at = table; at < parser->at; at += VARIABLE_SIZE) {
        if (!check_variable(parser, code, kind, at))
            return false;
        arrput(*keys, variable_key(at));
    }
    return true;
}

static bool check_variables_differ(Parser *parser, UniqueKey *keys, const char *table) {
    const UniqueKey *duplicate = sort_and_find_duplicate(keys, arrlenu(keys));
    return !duplicate || parse_fail(parser, "Duplicated %s attribute entry for '%s'", table,
                                    variable_name(parser, duplicate));
}

/* As in HotSpot, generic types are held against the variables only if the method lists any. */
static bool check_variable_tables(Parser *parser) {
    size_t count = arrlenu(parser->keys);
    if (count == 0 || parser->file->major_version < JAVA_5)
        return true;
    if (!check_variables_differ(parser, parser->keys, "LocalVariableTable"))
        return false;
    for (size_t i = 0; i < arrlenu(parser->typed_variables); i++)
        if (!sorted_keys_contain(parser->keys, count, parser->typed_variables[i]))
            return parse_fail_as(parser, PARSE_BAD_FORMAT,
                                 "LVTT entry for '%s' in class file %s does not match any LVT entry",
                                 variable_name(parser, &parser->typed_variables[i]), parser->class_name);
    return check_variables_differ(parser, parser->typed_variables, "LocalVariableTypeTable");
}

bool parse_code_attribute(Parser *parser, const AttributeOwner *code, AttributeKind kind, uint32_t length) {
    switch (kind) {
    case ATTRIBUTE_LineNumberTable: return parse_line_numbers(parser, code, length);
    case ATTRIBUTE_LocalVariableTable:
    case ATTRIBUTE_LocalVariableTypeTable: return parse_variables(parser, code, kind, length);
    default: return take_bytes(parser, length);
    }
}

static void clear_keys(UniqueKey *keys) {
    if (keys)
        stbds_header(keys)->length = 0;
}

bool parse_code(Parser *parser, const AttributeOwner *method, uint32_t length) {
    if (method->member->access & (JVM_ACC_NATIVE | JVM_ACC_ABSTRACT))
        return parse_fail(parser, "Code attribute in native or abstract methods");
    const uint8_t *start = take_bytes(parser, 8);
    if (!start)
        return false;
    AttributeOwner code = {
        .place = IN_CODE, .max_locals = read_u2(start + 2), .code_length = read_u4(start + 4)};
    if (code.max_locals < method->argument_slots)
        return parse_fail(parser, "Arguments can't fit into locals");
    if (code.code_length == 0 || code.code_length > MAX_CODE_LENGTH)
        return parse_fail(parser, "Invalid method Code length %u", code.code_length);

    clear_keys(parser->keys);
    clear_keys(parser->typed_variables);
    if (!take_bytes(parser, code.code_length) || !parse_handlers(parser, code.code_length) ||
        !parse_attributes(parser, &code))
        return false;
    if (parser->at - start != length)
        return parse_fail(parser, "Code segment has wrong length");
    return check_variable_tables(parser);
}
