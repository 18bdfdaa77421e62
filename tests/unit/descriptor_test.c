/* The grammar of names and descriptors, and reading well-formed ones. */
#include "vm/classfile/descriptor.h"
#include "vm/classfile/names.h"

#include <string.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define TEXT(literal) literal, sizeof literal - 1

static void expect_each(bool (*check)(const char *, size_t), bool expected, const char *const *texts) {
    for (; *texts; texts++)
        if (check(*texts, strlen(*texts)) != expected)
            fail_msg("\"%s\" should be %s", *texts, expected ? "accepted" : "refused");
}

#define ACCEPTS(check, ...) expect_each(check, true, (const char *[]){__VA_ARGS__, NULL})
#define REFUSES(check, ...) expect_each(check, false, (const char *[]){__VA_ARGS__, NULL})

static void member_names(void **state) {
    ACCEPTS(is_field_name, "x", "a-b c", "<init>", "1");
    REFUSES(is_field_name, "", "a.b", "a;", "[", "a/b");
    ACCEPTS(is_method_name, "x", "a-b c", "<init>", "<clinit>");
    REFUSES(is_method_name, "", "<main>", "a>", "<init>x", "a/b");
}

static void class_names(void **state) {
    ACCEPTS(is_binary_name, "A", "java/lang/String", "a<b>/c)");
    REFUSES(is_binary_name, "", "/A", "A/", "a//b", "a.b", "[I", "LA;");
    ACCEPTS(is_class_name, "A", "[I", "[[LA;");
    REFUSES(is_class_name, "", "[", "[V", "[LA", "[L;", "[II");
}

static void field_descriptors(void **state) {
    ACCEPTS(is_field_descriptor, "I", "[Z", "La/B;");
    REFUSES(is_field_descriptor, "", "V", "X", "II", "LA", "L;", "La.B;", "()V");
    char deep[MAX_ARRAY_DIMENSIONS + 2];
    memset(deep, '[', sizeof deep);
    deep[sizeof deep - 1] = 'I';
    assert_false(is_field_descriptor(deep, sizeof deep));
    assert_true(is_field_descriptor(deep + 1, sizeof deep - 1));
}

static bool is_method_descriptor(const char *text, size_t length) {
    return method_descriptor_slots(text, length) >= 0;
}

static void method_descriptors(void **state) {
    assert_int_equal(method_descriptor_slots(TEXT("()V")), 0);
    assert_int_equal(method_descriptor_slots(TEXT("(IJ[JDLA;)[I")), 7);
    REFUSES(is_method_descriptor, "", "I", "(", "()", "(V)V", "()VV", "(LA)V", "()[V");
}

static void modified_utf8(void **state) {
    assert_true(is_modified_utf8(TEXT("plain text, \xc0\x80 \xc3\xa9 \xe2\x82\xac \xed\xa0\x80"), true));
    assert_false(is_modified_utf8(TEXT("a zero\0 among many"), true));
    assert_false(is_modified_utf8(TEXT("\xf0\x9f\x98\x80"), true));
    assert_false(is_modified_utf8(TEXT("cut short \xe2\x82"), true));
    assert_false(is_modified_utf8(TEXT("a lone \x80 among many"), true));
    assert_false(is_modified_utf8(TEXT("\xc1\x81"), true));
    assert_true(is_modified_utf8(TEXT("\xc1\x81"), false));
}

static void parameters_and_result(void **state) {
    const Symbol *descriptor = SYMBOL("(Z[[JLodd)name;D)[LA;");
    JavaType types[MAX_PARAMETERS];
    JavaType expected[] = {TYPE_BOOLEAN, TYPE_REFERENCE, TYPE_REFERENCE, TYPE_DOUBLE};
    assert_int_equal(descriptor_parameters(descriptor, types), COUNT_OF(expected));
    assert_memory_equal(types, expected, sizeof expected);
    assert_string_equal(descriptor_result(descriptor), "[LA;");
    for (JavaType type = TYPE_VOID; type < TYPE_COUNT; type++)
        assert_int_equal(type_of_letter(type_letter(type)), type);
    assert_string_equal(type_name(type_of_letter('J')), "long");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(member_names),      cmocka_unit_test(class_names),
        cmocka_unit_test(field_descriptors), cmocka_unit_test(method_descriptors),
        cmocka_unit_test(modified_utf8),     cmocka_unit_test(parameters_and_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
