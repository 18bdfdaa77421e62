/* The syntax of jvm.cfg, argfiles and option texts. */
#include "launcher/argfile.h"
#include "launcher/jvm_cfg.h"
#include "launcher/support.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* `expected` has a bar between the words. */
static void check_argfile(const char *text, const char *expected) {
    char **words = argfile_parse(text);
    char *joined = words_join((const char *const *)words, '|');
    assert_string_equal(joined, expected);
    free(joined);
    for (ptrdiff_t i = 0; i < arrlen(words); i++)
        free(words[i]);
    arrfree(words);
}

static void argfile_splits_at_white_space(void **state) {
    check_argfile("", "");
    check_argfile(" a\tb\r\n\r\nc\rd\fe\n", "a|b|c|d|e");
    check_argfile("# all of it\na # the rest\r\nb", "a|b");
    check_argfile("a#b c\nd", "d");
}

static void argfile_quotes_any_part_of_a_word(void **state) {
    check_argfile("a\"b c\"d 'e \" #f'", "ab cd|e \" #f");
    check_argfile("\"\" b", "|b");
    check_argfile("\"open\nnext", "open|next");
    check_argfile("\"open", "open");
}

static void argfile_escapes_only_between_quotes(void **state) {
    check_argfile("\"a\\tb\\qc\\\\\" x\\ty", "a\tbqc\\|x\\ty");
    check_argfile("\"a\\\r\n \n  b\" c", "ab|c");
    check_argfile("\"a\\", "a");
}

static void check_choice(const char *text, const char *option, const char *name, const char *message) {
    JvmCfg cfg = jvm_cfg_parse(text);
    VmChoice choice = jvm_cfg_choose(&cfg, option);
    assert_string_equal(choice.name ?: "", name);
    assert_string_equal(choice.message ?: "", message);
    free(choice.message);
    jvm_cfg_free(&cfg);
}

static void jvm_cfg_follows_each_rule(void **state) {
    const char *text = "# Comment\r\n\r\n  -big\tKNOWN \r\n-small KNOWN # Comment\r-tiny ALIASED_TO -small\n"
                       "-old WARN\n-older IGNORE\n-gone ERROR\n-lost ALIASED_TO -nowhere";
    check_choice(text, NULL, "big", "");
    check_choice(text, "-small", "small", "");
    check_choice(text, "-tiny", "small", "");
    check_choice(text, "-old", "big", "old VM not supported; big VM will be used");
    check_choice(text, "-older", "big", "");
    check_choice(text, "-gone", "", "gone VM not supported");
    check_choice(text, "-lost", "", "Unable to resolve VM alias -nowhere");
}

static void jvm_cfg_refuses_endless_and_empty_lists(void **state) {
    const char *cycle = "Corrupt jvm.cfg file; cycle in alias list";
    check_choice("-a ALIASED_TO -b\n-b ALIASED_TO -a\n", NULL, "", cycle);
    check_choice("-a IGNORE\n", NULL, "", cycle);
    check_choice("# Nothing\n", NULL, "", "no known VMs (check for a corrupt jvm.cfg file)");
}

static void jvm_cfg_names_the_bad_lines(void **state) {
    JvmCfg cfg = jvm_cfg_parse("server KNOWN\r\n-a\r\n\r\n-b known\r\n-c ALIASED_TO\r\n-d KNOWN\r\n");
    assert_int_equal(arrlen(cfg.entries), 1);
    char *complaints = words_join((const char *const *)cfg.complaints, '|');
    assert_string_equal(complaints, "No leading - on line 1|Missing VM type on line 2|"
                                    "Unknown VM type on line 4|Missing alias on line 5");
    free(complaints);
    jvm_cfg_free(&cfg);
}

static void sizes_take_a_unit(void **state) {
    uint64_t size;
    assert_true(option_text_size("3K", &size) && size == 3 << 10);
    assert_true(option_text_size("010m", &size) && size == 10 << 20);
    assert_true(option_text_size("0x10g", &size) && size == UINT64_C(16) << 30);
    const char *const malformed[] = {
        "", "m", "-1", "+1", " 1", "1mb", "1.5g", "16777216t", "18446744073709551616"};
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++)
        assert_false(option_text_size(malformed[i], &size));
}

static void option_words_keep_quoted_spaces(void **state) {
    char text[] = " -Da='b c'\"d'\"\n'' \"open", *rest = text, *word;
    assert_int_equal(option_text_next_word(&rest, &word), WORD_FOUND);
    assert_string_equal(word, "-Da=b cd'");
    assert_int_equal(option_text_next_word(&rest, &word), WORD_FOUND);
    assert_string_equal(word, "");
    assert_int_equal(option_text_next_word(&rest, &word), WORD_UNMATCHED_QUOTE);
    assert_int_equal(option_text_next_word(&rest, &word), WORD_NONE_LEFT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(argfile_splits_at_white_space),
        cmocka_unit_test(argfile_quotes_any_part_of_a_word),
        cmocka_unit_test(argfile_escapes_only_between_quotes),
        cmocka_unit_test(jvm_cfg_follows_each_rule),
        cmocka_unit_test(jvm_cfg_refuses_endless_and_empty_lists),
        cmocka_unit_test(jvm_cfg_names_the_bad_lines),
        cmocka_unit_test(sizes_take_a_unit),
        cmocka_unit_test(option_words_keep_quoted_spaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
