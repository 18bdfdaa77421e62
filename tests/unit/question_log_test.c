/* A log gives back what was answered, in order, also where the answers changed between one asking and the
 * next. */
#include "vm/query/question_log.h"

#include "vm/support/containers.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void log_size(Wire *log, const Method *method, uint32_t answer) {
    question_log_append(log, QUESTION(query_bytecode_size, (method), answer));
}

/* -1 if the log cannot say. */
static int64_t replayed_size(Answers *answers, const Method *method) {
    uint32_t answer;
    return answers_give(answers, QUESTION(query_bytecode_size, (method), answer)) ? (int64_t)answer : -1;
}

static void answers_come_in_order(void **state) {
    const Method *one = (const Method *)16, *other = (const Method *)32, *unasked = (const Method *)48;
    Wire log = {0};
    log_size(&log, one, 1);
    log_size(&log, other, 7);
    log_size(&log, one, 2);
    Answers answers = answers_read(log.written, arrlenu(log.written));
    assert_int_equal(replayed_size(&answers, one), 1);
    assert_int_equal(replayed_size(&answers, one), 2);
    assert_int_equal(replayed_size(&answers, one), 2);
    assert_int_equal(replayed_size(&answers, other), 7);
    assert_int_equal(replayed_size(&answers, unasked), -1);
    answers_rewind(&answers);
    assert_int_equal(replayed_size(&answers, one), 1);
}

static bool log_holds_result(bool answer) {
    Value value = {.bits = 0x1122334455667788}, *result = &value;
    Ref array = 8;
    Wire log = {0};
    question_log_append(&log, QUESTION(query_stable_element, (array, result), answer));
    return memmem(log.written, arrlenu(log.written), &value, sizeof value) != NULL;
}

static void a_value_that_the_compile_did_not_get_is_not_kept(void **state) {
    assert_true(log_holds_result(true));
    assert_false(log_holds_result(false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_come_in_order),
        cmocka_unit_test(a_value_that_the_compile_did_not_get_is_not_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
