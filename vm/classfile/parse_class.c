/* The outline of a class file (JVMS 4.1), and the parser's entry. */
#include "vm/classfile/parser.h"
#include "vm/support/containers.h"
#include "vm/support/jdk_release.h"

#include <malloc.h>
#include <string.h>

#define MAGIC 0xcafebabeu
enum { PREVIEW_MINOR_VERSION = 0xffff };

static bool fail_version(Parser *parser, const char *compiled_with) {
    return parse_fail_as(parser, PARSE_BAD_VERSION, "%s (class file version %u.%u) was compiled with %s",
                         parser->class_name, parser->file->major_version, parser->file->minor_version,
                         compiled_with);
}

static bool check_preview_version(Parser *parser) {
    unsigned major = parser->file->major_version, minor = parser->file->minor_version;
    if (major != (unsigned)newest_class_file_version()) {
        char *reason = format_text("preview features that are unsupported. This version of the Java Runtime "
                                   "only recognizes preview features for class file version %u.%u",
                                   newest_class_file_version(), minor);
        fail_version(parser, reason);
        free(reason);
        return false;
    }
    return parser->options->preview_enabled ||
           parse_fail_as(
               parser, PARSE_BAD_VERSION,
               "Preview features are not enabled for %s (class file version %u.%u). Try running with "
               "'--enable-preview'",
               parser->class_name, major, minor);
}

static bool check_version(Parser *parser) {
    unsigned major = parser->file->major_version, minor = parser->file->minor_version;
    if (major < JAVA_1)
        return fail_version(parser, "an invalid major version");
    if (major > (unsigned)newest_class_file_version())
        return parse_fail_as(parser, PARSE_BAD_VERSION,
                             "%s has been compiled by a more recent version of the Java Runtime (class file "
                             "version %u.%u), this version of the Java Runtime only recognizes class file "
                             "versions up to %u.0",
                             parser->class_name, major, minor, newest_class_file_version());
    if (major < JAVA_12 || minor == 0)
        return true;
    return minor == PREVIEW_MINOR_VERSION ? check_preview_version(parser)
                                          : fail_version(parser, "an invalid non-zero minor version");
}

static bool parse_header(Parser *parser) {
    const uint8_t *header = take_bytes(parser, 8);
    if (!header)
        return false;
    if (read_u4(header) != MAGIC)
        return parse_fail(parser, "Incompatible magic value %u", read_u4(header));
    parser->file->minor_version = read_u2(header + 4);
    parser->file->major_version = read_u2(header + 6);
    return check_version(parser);
}

/* The name in a Class entry, or NULL after a fault if it is that of an array. */
static const Symbol *name_for_role(Parser *parser, unsigned index, const char *role) {
    const Symbol *name = pool_text(parser->file, index);
    if (name->text[0] != '[')
        return name;
    parse_fail(parser, "Bad %s name", role);
    return NULL;
}

static bool parse_this_class(Parser *parser) {
    ClassFile *file = parser->file;
    file->access = take_u2(parser);
    if (!check_class_access(parser, &file->access, false))
        return false;
    uint16_t index = take_u2(parser);
    if (!is_class_entry(parser, index))
        return parse_fail(parser, "Invalid this class index %u in constant pool", index);
    file->name = name_for_role(parser, index, "class");
    if (!file->name)
        return false;
    file->this_index = index;
    parser->class_name = file->name->text;
    return true;
}

static bool parse_superclass(Parser *parser) {
    ClassFile *file = parser->file;
    uint16_t index = take_u2(parser);
    if (index == 0 && file->name == SYMBOL("java/lang/Object"))
        return true;
    if (!is_class_entry(parser, index))
        return parse_fail(parser, "Invalid superclass index %u", index);
    file->super_name = name_for_role(parser, index, "superclass");
    return file->super_name;
}

static bool check_interface_superclass(Parser *parser) {
    return !(parser->file->access & JVM_ACC_INTERFACE) ||
           parser->file->super_name == SYMBOL("java/lang/Object") ||
           parse_fail(parser, "Interfaces must have java.lang.Object as superclass");
}

static bool parse_interfaces(Parser *parser) {
    ClassFile *file = parser->file;
    file->interface_count = take_u2(parser);
    if (file->interface_count == 0)
        return true;
    file->interface_names = checked_calloc(file->interface_count, sizeof(Symbol *));
    arrsetlen(parser->keys, file->interface_count);
    for (unsigned i = 0; i < file->interface_count; i++) {
        uint16_t index = take_u2(parser);
        if (!is_class_entry(parser, index))
            return parse_fail(parser, "Interface name has bad constant pool index %u", index);
        file->interface_names[i] = name_for_role(parser, index, "interface");
        if (!file->interface_names[i])
            return false;
        parser->keys[i] = (UniqueKey){(uintptr_t)file->interface_names[i]};
    }
    const UniqueKey *duplicate = sort_and_find_duplicate(parser->keys, file->interface_count);
    return !duplicate ||
           parse_fail(parser, "Duplicate interface name \"%s\"", ((const Symbol *)duplicate->first)->text);
}

static bool parse_ending(Parser *parser) {
    AttributeOwner owner = {.place = IN_CLASS, .marks = &parser->file->marks};
    parser->file->attributes = parser->at;
    if (!parse_attributes(parser, &owner))
        return false;
    if (parser->bootstrap_methods_needed > 0 && !owner_has(&owner, ATTRIBUTE_BootstrapMethods))
        return parse_fail(parser, "Missing BootstrapMethods attribute");
    return parser->at == parser->end ||
           parse_fail_as(parser, PARSE_BAD_FORMAT, "Extra bytes at the end of class file %s",
                         parser->class_name);
}

/* A copy of the bytes follows the ClassFile in the same block. */
static ClassFile *class_file_new(Bytes bytes, bool borrow_bytes) {
    ClassFile *file = checked_realloc(NULL, sizeof(ClassFile) + (borrow_bytes ? 0 : bytes.length));
    *file = (ClassFile){.bytes = bytes};
    if (!borrow_bytes && bytes.length > 0)
        file->bytes.data = memcpy(file + 1, bytes.data, bytes.length);
    return file;
}

ClassFile *class_file_parse(Bytes bytes, const ParseOptions *options, ParseError *error) {
    ClassFile *file = class_file_new(bytes, options->borrow_bytes);
    Parser parser = {
        .at = file->bytes.data,
        .end = file->bytes.data + bytes.length,
        .file = file,
        .options = options,
        .error = error,
        .class_name = options->expected_name ? options->expected_name : "<Unknown>",
    };
    bool parsed = parse_header(&parser) && parse_constant_pool(&parser) && parse_this_class(&parser) &&
                  parse_superclass(&parser) && parse_interfaces(&parser) && parse_fields(&parser) &&
                  parse_methods(&parser) && parse_ending(&parser) && check_interface_superclass(&parser);
    free(parser.facts);
    arrfree(parser.keys);
    arrfree(parser.typed_variables);
    if (parsed && !parser.failed)
        return file;
    class_file_free(file);
    return NULL;
}

void class_file_rename(ClassFile *file, const Symbol *name) {
    file->name = name;
}

size_t class_file_memory_size(const ClassFile *file) {
    if (file->is_archived)
        return 0;
    return malloc_usable_size((void *)file) + malloc_usable_size(file->pool) +
           (file->field_count + file->method_count) * sizeof(MemberInfo);
}

void class_file_free(ClassFile *file) {
    if (!file || file->is_archived)
        return;
    pool_free(file);
    free((void *)file->untransformed.data);
    free(file->interface_names);
    free(file->fields);
    free(file->methods);
    free(file);
}
