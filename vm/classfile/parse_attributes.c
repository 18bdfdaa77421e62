/* Tables of attributes (JVMS 4.7), and the simple attributes of members.
 * The function for an attribute succeeds only if it has read exactly the length that was declared. */
#include "vm/classfile/descriptor.h"
#include "vm/classfile/parser.h"

static AttributeKind kind_of(Parser *parser, const AttributeOwner *owner, unsigned name) {
    AttributeKind *kind = &parser->facts[name].attribute_kind;
    if (*kind == ATTRIBUTE_UNKNOWN)
        *kind = attribute_kind_of(pool_utf8_bytes(parser->file, name));
    const AttributeRule *rule = &attribute_rules[*kind];
    if (!(rule->places & owner->place) || parser->file->major_version < rule->since)
        return ATTRIBUTE_UNKNOWN;
    if (*kind == ATTRIBUTE_ConstantValue && !(owner->member->access & JVM_ACC_STATIC))
        return ATTRIBUTE_UNKNOWN;
    return *kind;
}

static bool fail_name(Parser *parser, AttributePlace place, unsigned name) {
    switch (place) {
    case IN_FIELD: return parse_fail(parser, "Invalid field attribute index %u", name);
    case IN_METHOD: return parse_fail(parser, "Invalid method attribute name index %u", name);
    case IN_CODE: return parse_fail(parser, "Invalid code attribute name index %u", name);
    case IN_COMPONENT: return parse_fail(parser, "Invalid Record attribute name index %u", name);
    default: return parse_fail(parser, "Attribute name has bad constant pool index %u", name);
    }
}

static const char *place_name(AttributePlace place) {
    switch (place) {
    case IN_FIELD: return "field";
    case IN_METHOD: return "method";
    case IN_COMPONENT: return "Record component";
    default: return "classfile";
    }
}

static bool fail_repeated(Parser *parser, AttributePlace place, AttributeKind kind) {
    const char *name = attribute_rules[kind].name;
    if (kind == ATTRIBUTE_ConstantValue)
        return parse_fail(parser, "Duplicate ConstantValue attribute");
    bool is_only_for_methods =
        kind == ATTRIBUTE_Code || kind == ATTRIBUTE_Exceptions || kind == ATTRIBUTE_MethodParameters;
    if (place == IN_CLASS || place == IN_CODE || is_only_for_methods)
        return parse_fail(parser, "Multiple %s attributes", name);
    return parse_fail(parser, "Multiple %s attributes for %s", name, place_name(place));
}

static bool parse_signature(Parser *parser, AttributePlace place, uint32_t length) {
    if (length == 2) {
        uint16_t index = take_u2(parser);
        if (is_utf8_entry(parser, index))
            return true;
        return place == IN_CLASS
                   ? parse_fail(parser, "Invalid constant pool index %u in Signature attribute", index)
                   : parse_fail(parser, "Invalid Signature attribute at constant pool index %u", index);
    }
    switch (place) {
    case IN_FIELD: return parse_fail(parser, "Wrong size %u for field's Signature attribute", length);
    case IN_METHOD: return parse_fail(parser, "Invalid Signature attribute length %u", length);
    case IN_CLASS: return parse_fail(parser, "Wrong Signature attribute length %u", length);
    default: return parse_fail(parser, "Invalid Signature attribute length %u in Record component", length);
    }
}

static bool check_constant_type(Parser *parser, const Symbol *descriptor, uint8_t tag) {
    static const uint8_t tags[TYPE_COUNT] = {[TYPE_INT] = JVM_CONSTANT_Integer,
                                             [TYPE_LONG] = JVM_CONSTANT_Long,
                                             [TYPE_FLOAT] = JVM_CONSTANT_Float,
                                             [TYPE_DOUBLE] = JVM_CONSTANT_Double};
    if (descriptor->text[0] == '[')
        return false;
    if (descriptor->text[0] == 'L')
        return (tag == JVM_CONSTANT_String && descriptor == SYMBOL("Ljava/lang/String;")) ||
               parse_fail(parser, "Bad string initial value");
    return tag == tags[type_widened(type_of_letter(descriptor->text[0]))] ||
           parse_fail(parser, "Inconsistent constant value type");
}

static bool parse_constant_value(Parser *parser, const MemberInfo *field, uint32_t length) {
    if (length != 2)
        return parse_fail(parser, "Invalid ConstantValue field attribute length %u", length);
    uint16_t index = take_u2(parser);
    if (index == 0 || index >= parser->file->pool_count)
        return parse_fail(parser, "Bad initial value index %u in ConstantValue attribute", index);
    return check_constant_type(parser, field->descriptor, pool_tag(parser->file, index)) ||
           parse_fail(parser, "Unable to set initial value %u", index);
}

static bool parse_exceptions(Parser *parser, uint32_t length) {
    unsigned count = take_u2(parser);
    const uint8_t *classes = take_bytes(parser, 2 * count);
    if (!classes)
        return false;
    for (const uint8_t *at = classes; at < parser->at; at += 2)
        if (!is_class_entry(parser, read_u2(at)))
            return parse_fail(parser, "Exception name has bad type at constant pool %u", read_u2(at));
    return length == 2 + 2 * count || parse_fail(parser, "Exceptions attribute has wrong length");
}

/* Reflection checks the names, since it must throw MalformedParametersException for them. */
static bool parse_method_parameters(Parser *parser, uint32_t length) {
    const uint8_t *count = take_bytes(parser, 1);
    if (!count)
        return false;
    if (length != 1 + 4u * *count)
        return parse_fail(parser, "Invalid MethodParameters method attribute length %u", length);
    return take_bytes(parser, length - 1);
}

static bool parse_annotations(Parser *parser, AttributeOwner *owner, uint32_t length) {
    const uint8_t *body = take_bytes(parser, length);
    if (body && parser->options->privileged && owner->marks)
        *owner->marks = marks_of_annotations(parser->file, (Bytes){body, length});
    return body;
}

static bool parse_body(Parser *parser, AttributeOwner *owner, AttributeKind kind, uint32_t length) {
    if (kind == ATTRIBUTE_RuntimeVisibleAnnotations)
        return parse_annotations(parser, owner, length);
    if (parser->options->trusted && kind != ATTRIBUTE_BootstrapMethods)
        return take_bytes(parser, length);
    switch (kind) {
    case ATTRIBUTE_Code: return parse_code(parser, owner, length);
    case ATTRIBUTE_Signature: return parse_signature(parser, owner->place, length);
    case ATTRIBUTE_ConstantValue: return parse_constant_value(parser, owner->member, length);
    case ATTRIBUTE_Exceptions: return parse_exceptions(parser, length);
    case ATTRIBUTE_MethodParameters: return parse_method_parameters(parser, length);
    case ATTRIBUTE_Synthetic:
    case ATTRIBUTE_Deprecated:
        return length == 0 || parse_fail(parser, "Invalid %s %s attribute length %u",
                                         attribute_rules[kind].name, place_name(owner->place), length);
    default: break;
    }
    if (owner->place == IN_CODE)
        return parse_code_attribute(parser, owner, kind, length);
    if (owner->place == IN_CLASS)
        return parse_class_attribute(parser, owner, kind, length);
    return take_bytes(parser, length);
}

bool parse_attributes(Parser *parser, AttributeOwner *owner) {
    for (unsigned left = take_u2(parser); left > 0; left--) {
        uint16_t name = take_u2(parser);
        uint32_t length = take_u4(parser);
        if (!is_utf8_entry(parser, name))
            return fail_name(parser, owner->place, name);
        AttributeKind kind = kind_of(parser, owner, name);
        if (kind != ATTRIBUTE_UNKNOWN && owner_has(owner, kind) && !attribute_rules[kind].may_repeat)
            return fail_repeated(parser, owner->place, kind);
        owner->kinds_seen |= 1u << kind;
        if (!parse_body(parser, owner, kind, length))
            return false;
    }
    return !parser->failed;
}
