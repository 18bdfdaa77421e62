/* The C names of native methods. */
#include "vm/jni/native_name.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static void expect_name(const char *class, const char *method, const char *descriptor, const char *expected) {
    char *name = native_name(class, method, descriptor);
    assert_non_null(name);
    assert_string_equal(name, expected);
    free(name);
}

static void escapes_everything_but_letters_and_digits(void **state) {
    expect_name("p/q_r/A$1", "m0", NULL, "Java_p_q_1r_A_000241_m0");
    expect_name("A", "\xe2\x82\xac\xc0\x80", NULL, "Java_A__020ac_00000");
    expect_name("A", "\xed\xa0\xbd\xed\xb8\x80", NULL, "Java_A__0d83d_0de00");
}

static void overloaded_form_has_the_parameters_only(void **state) {
    expect_name("A", "m", "()Lp/B;", "Java_A_m__");
    expect_name("A", "m", "([ILp/B;D)V", "Java_A_m___3ILp_B_2D");
    expect_name("A", "m", "(LB);)LC);", "Java_A_m__LB_00029_2");
}

static void refuses_a_digit_that_would_read_as_an_escape(void **state) {
    assert_null(native_name("p/1A", "m", NULL));
    assert_null(native_name("A", "2m", NULL));
    assert_null(native_name("A", "m", "(Lp/3B;)V"));
    expect_name("A", "4m", NULL, "Java_A_4m");
    expect_name("A", "m_1", NULL, "Java_A_m_11");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(escapes_everything_but_letters_and_digits),
        cmocka_unit_test(overloaded_form_has_the_parameters_only),
        cmocka_unit_test(refuses_a_digit_that_would_read_as_an_escape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
