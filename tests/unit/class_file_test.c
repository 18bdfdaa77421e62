/* The parser, on a small class written out below, on damaged copies of it, and on the JDK's own classes. */
#include "vm/classfile/constant_pool.h"
#include "vm/link/jimage.h"

#include <stdlib.h>
#include <string.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* class A { static final long m = 0x100000002; static void m() { return; } }, with a row for each piece. */
#define SAMPLE(X)                                                                    \
    X(magic, "\xca\xfe\xba\xbe")                                                     \
    X(version, "\0\0\0\x3d")                                                         \
    X(pool_count, "\0\x0f")                                                          \
    X(this_text, "\1\0\1A")                                 /* 1 */                  \
    X(this_entry, "\7\0\1")                                 /* 2 */                  \
    X(super_entries, "\1\0\x10java/lang/Object\7\0\3")      /* 3, 4 */               \
    X(member_text, "\1\0\1m")                               /* 5 */                  \
    X(method_descriptor, "\1\0\3()V")                       /* 6 */                  \
    X(field_descriptor, "\1\0\1J")                          /* 7 */                  \
    X(long_entry, "\5\0\0\0\1\0\0\0\2")                     /* 8, 9 */               \
    X(code_texts, "\1\0\4Code\1\0\x0fLineNumberTable")      /* 10, 11 */             \
    X(constant_text, "\1\0\15ConstantValue")                /* 12 */                 \
    X(class_texts, "\1\0\x08NestHost\1\0\x0cInnerClasses")  /* 13, 14 */             \
    X(access, "\0\x21")                                                              \
    X(this_index, "\0\2")                                                            \
    X(super_index, "\0\4")                                                           \
    X(interfaces, "\0\0")                                                            \
    X(field_count, "\0\1")                                                           \
    X(field_access, "\0\x18")                                                        \
    X(field, "\0\5\0\7\0\1\0\x0c\0\0\0\2")                                           \
    X(constant_index, "\0\x08")                                                      \
    X(method_count, "\0\1")                                                          \
    X(method_access, "\0\x08")                                                       \
    X(method, "\0\5\0\6\0\1\0\x0a")                                                  \
    X(code_size, "\0\0\0\x1f")                                                       \
    X(code, "\0\0\0\0\0\0\0\3\0\0\xb1")                                              \
    X(handlers, "\0\0")                                                              \
    X(line_table, "\0\1\0\x0b\0\0\0\x0a\0\2")                                        \
    X(lines, "\0\2\0\x14\0\0\0\x0a")                                                 \
    X(attributes, "\0\1\0\x0d\0\0\0\2\0\4")

#define AS_ENUM(name, bytes) PIECE_##name,
#define AS_BYTES(name, bytes) LITERAL(bytes),
#define LITERAL(bytes) {(const uint8_t *)bytes, sizeof bytes - 1}
typedef enum Piece { NO_PIECE, SAMPLE(AS_ENUM) PIECE_COUNT } Piece;
static const Bytes sample[PIECE_COUNT] = {LITERAL(""), SAMPLE(AS_BYTES)};

typedef struct Change {
    Piece piece;
    Bytes bytes;
} Change;

#define CHANGE(piece, bytes) (Change){PIECE_##piece, LITERAL(bytes)}
#define NO_CHANGE (Change){NO_PIECE, LITERAL("")}

static ParseError error;

static Bytes changed_sample(Change first, Change second) {
    static uint8_t buffer[1024];
    uint32_t length = 0;
    for (Piece piece = NO_PIECE; piece < PIECE_COUNT; piece++) {
        Bytes bytes = piece == first.piece    ? first.bytes
                      : piece == second.piece ? second.bytes
                                              : sample[piece];
        memcpy(buffer + length, bytes.data, bytes.length);
        length += bytes.length;
    }
    return (Bytes){buffer, length};
}

static ClassFile *parse(Bytes bytes) {
    return class_file_parse(bytes, &(ParseOptions){.expected_name = "A", .privileged = true}, &error);
}

static void reads_the_sample(void **state) {
    ClassFile *file = parse(changed_sample(NO_CHANGE, NO_CHANGE));
    assert_non_null(file);
    assert_ptr_equal(file->super_name, SYMBOL("java/lang/Object"));
    assert_ptr_equal(file->fields[0].descriptor, SYMBOL("J"));
    assert_int_equal(pool_number(file, 8).j, 0x100000002);
    assert_int_equal(pool_tag(file, 9), 0);
    assert_int_equal(pool_tag(file, 15), 0);
    assert_int_equal(code_attribute(file->methods).bytecode.data[2], JVM_OPC_return);
    assert_int_equal(line_number_at(file->methods, 1), 10);
    assert_int_equal(line_number_at(file->methods, 2), 20);
    assert_int_equal(read_u2(attribute_find(file, file->attributes, "NestHost").data), 4);
    assert_null(attribute_find(file, file->attributes, "Nest").data);

    assert_null(symbol_find("InnerClasses", 12));
    assert_string_equal(pool_utf8(file, 14)->text, "InnerClasses");

    class_file_rename(file, SYMBOL("A+0x1"));
    assert_ptr_equal(pool_text(file, file->this_index), SYMBOL("A+0x1"));
    class_file_free(file);
}

static void expect_fault(Change change, ParseErrorKind kind, const char *message) {
    assert_null(parse(changed_sample(change, NO_CHANGE)));
    assert_string_equal(error.message, message);
    assert_int_equal(error.kind, kind);
}

#define EXPECT_FORMAT_FAULT(piece, bytes, message) expect_fault(CHANGE(piece, bytes), PARSE_BAD_FORMAT, message)

static void names_faults_of_the_pool(void **state) {
    EXPECT_FORMAT_FAULT(magic, "\0\0\0\1", "Incompatible magic value 1 in class file A");
    EXPECT_FORMAT_FAULT(pool_count, "\0\0", "Illegal constant pool size 0 in class file A");
    EXPECT_FORMAT_FAULT(pool_count, "\0\x09", "Invalid constant pool entry 8 in class file A");
    EXPECT_FORMAT_FAULT(this_entry, "\2\0\1", "Unknown constant tag 2 in class file A");
    EXPECT_FORMAT_FAULT(this_entry, "\7\0\x09", "Invalid constant pool index 9 in class file A");
    EXPECT_FORMAT_FAULT(this_text, "\1\0\1\xff", "Illegal UTF8 string in constant pool in class file A");
    EXPECT_FORMAT_FAULT(this_text, "\1\0\3a.b", "Illegal class name \"a.b\" in class file A");
}

static void names_faults_of_the_class(void **state) {
    EXPECT_FORMAT_FAULT(this_text, "\1\0\2[I", "Bad class name in class file A");
    EXPECT_FORMAT_FAULT(access, "\x04\x10", "Illegal class modifiers in class A: 0x410");
    EXPECT_FORMAT_FAULT(super_index, "\0\0", "Invalid superclass index 0 in class file A");
    EXPECT_FORMAT_FAULT(interfaces, "\0\2\0\2\0\2", "Duplicate interface name \"A\" in class file A");
    EXPECT_FORMAT_FAULT(attributes, "\0\0\0", "Extra bytes at the end of class file A");
    EXPECT_FORMAT_FAULT(attributes, "\0\2\0\x0d\0\0\0\2\0\4\0\x0d\0\0\0\2\0\4",
                        "Multiple NestHost attributes in class file A");
    expect_fault(CHANGE(access, "\x80\0"), PARSE_NOT_A_CLASS,
                 "A is not a class because access_flag ACC_MODULE is set");
}

static void names_faults_of_members(void **state) {
    EXPECT_FORMAT_FAULT(field_access, "\0\3", "Illegal field modifiers in class A: 0x3");
    EXPECT_FORMAT_FAULT(field_descriptor, "\1\0\1V", "Field \"m\" in class A has illegal signature \"V\"");
    EXPECT_FORMAT_FAULT(field_descriptor, "\1\0\1I", "Inconsistent constant value type in class file A");
    EXPECT_FORMAT_FAULT(field_count, "\0\2\0\0\0\5\0\7\0\0",
                        "Duplicate field name \"m\" with signature \"J\" in class file A");
    EXPECT_FORMAT_FAULT(member_text, "\1\0\1<", "Illegal method name \"<\" in class A");
    EXPECT_FORMAT_FAULT(member_text, "\1\0\6<init>", "Method <init> in class A has illegal modifiers: 0x8");
    EXPECT_FORMAT_FAULT(method_access, "\1\0",
                        "Code attribute in native or abstract methods in class file A");
    EXPECT_FORMAT_FAULT(method_access, "\0\0", "Arguments can't fit into locals in class file A");
    EXPECT_FORMAT_FAULT(code_size, "\0\0\0\x20", "Code segment has wrong length in class file A");
    EXPECT_FORMAT_FAULT(handlers, "\0\1\0\0\0\4\0\0\0\0", "Illegal exception table range in class file A");
    EXPECT_FORMAT_FAULT(lines, "\0\3\0\1\0\0\0\1", "Invalid pc in LineNumberTable in class file A");
}

static void refuses_versions_that_it_does_not_know(void **state) {
    expect_fault(CHANGE(version, "\0\0\0\x2c"), PARSE_BAD_VERSION,
                 "A (class file version 44.0) was compiled with an invalid major version");
    expect_fault(CHANGE(version, "\0\1\0\x3d"), PARSE_BAD_VERSION,
                 "A (class file version 61.1) was compiled with an invalid non-zero minor version");
    assert_null(parse(changed_sample(CHANGE(version, "\0\0\0\x3e"), NO_CHANGE)));
    assert_non_null(strstr(error.message, "more recent version"));

    Bytes preview = changed_sample(CHANGE(version, "\xff\xff\0\x3d"), NO_CHANGE);
    assert_null(parse(preview));
    assert_non_null(strstr(error.message, "Preview features are not enabled for A"));
    ClassFile *file = class_file_parse(preview, &(ParseOptions){.preview_enabled = true}, &error);
    assert_non_null(file);
    class_file_free(file);
}

static void expect_attribute_ignored(Bytes bytes, const char *name) {
    ClassFile *file = parse(bytes);
    assert_non_null(file);
    assert_null(attribute_find(file, file->attributes, name).data);
    class_file_free(file);
}

static void hides_attributes_that_readers_could_not_trust(void **state) {
    Change empty_nest_host = CHANGE(attributes, "\0\1\0\x0d\0\0\0\0");
    expect_attribute_ignored(changed_sample(CHANGE(version, "\0\0\0\x34"), empty_nest_host), "NestHost");
    Change each_inside_the_other =
        CHANGE(attributes, "\0\1\0\x0e\0\0\0\x12\0\2\0\2\0\4\0\0\0\0\0\4\0\2\0\0\0\0");
    expect_attribute_ignored(changed_sample(each_inside_the_other, NO_CHANGE), "InnerClasses");
}

static void every_prefix_is_truncated(void **state) {
    for (Bytes bytes = changed_sample(NO_CHANGE, NO_CHANGE); bytes.length-- > 0;) {
        assert_null(parse(bytes));
        assert_string_equal(error.message, "Truncated class file");
    }
}

static Bytes library_class(const char *name) {
    static Jimage image;
    if (!image.resources)
        assert_null(jimage_open(&image, LUNGO_HOME "/lib/modules"));
    return jimage_find_class(&image, SYMBOL("java.base"), symbol_of(name));
}

static void finds_library_classes_and_their_marks(void **state) {
    assert_null(library_class("java/lang/Missing").data);
    assert_null(library_class("java/sql/Date").data);
    for (int privileged = 0; privileged <= 1; privileged++) {
        ParseOptions options = {.borrow_bytes = true, .trusted = true, .privileged = privileged};
        ClassFile *file = class_file_parse(library_class("java/lang/String"), &options, &error);
        assert_ptr_equal(file->fields[0].name, SYMBOL("value"));
        assert_int_equal(file->fields[0].marks, privileged ? MARK_STABLE : 0);
        class_file_free(file);
    }
}

/* Whatever the parser accepts must be safe to read. */
static void read_everything(const ClassFile *file) {
    for (unsigned index = 1; index < file->pool_count; index++) {
        uint8_t tag = pool_tag(file, index);
        if (tag == JVM_CONSTANT_Class || tag == JVM_CONSTANT_String)
            assert_non_null(pool_text(file, index));
        if (tag == JVM_CONSTANT_InvokeDynamic) {
            BootstrapMethod method = pool_bootstrap_method(file, pool_member(file, index).owner);
            assert_true(
                pool_member(file, pool_method_handle(file, method.handle_index).member_index).name->length >
                0);
        }
    }
    for (unsigned i = 0; i < file->method_count; i++)
        assert_true(line_number_at(&file->methods[i], 1) >= -1);
}

static void survives_random_damage(void **state) {
    const char *names[] = {"java/util/Map$Entry", "java/lang/constant/ConstantDesc", "java/lang/Object"};
    unsigned seed = 1, accepted = 0, rounds = 6000;
    for (unsigned round = 0; round < rounds; round++) {
        Bytes original = library_class(names[round % COUNT_OF(names)]);
        uint8_t *copy = memcpy(malloc(original.length), original.data, original.length);
        for (unsigned hits = 0; hits <= round / COUNT_OF(names) % 3; hits++)
            copy[rand_r(&seed) % original.length] ^= 1 << rand_r(&seed) % 8;
        ClassFile *file = parse((Bytes){copy, original.length});
        free(copy);
        if (file)
            read_everything(file);
        accepted += file != NULL;
        class_file_free(file);
    }
    assert_in_range(accepted, rounds / 20, rounds - rounds / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_sample),
        cmocka_unit_test(names_faults_of_the_pool),
        cmocka_unit_test(names_faults_of_the_class),
        cmocka_unit_test(names_faults_of_members),
        cmocka_unit_test(refuses_versions_that_it_does_not_know),
        cmocka_unit_test(hides_attributes_that_readers_could_not_trust),
        cmocka_unit_test(every_prefix_is_truncated),
        cmocka_unit_test(finds_library_classes_and_their_marks),
        cmocka_unit_test(survives_random_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
