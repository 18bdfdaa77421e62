/* elements_move gives memmove's result for every length, alignment and overlap. */
#include "vm/object/elements_move.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { LONGEST = 300, FARTHEST = 140 };

static void matches_memmove(void **state) {
    char original[LONGEST + FARTHEST], expected[sizeof original], actual[sizeof original];
    for (size_t i = 0; i < sizeof original; i++)
        original[i] = (char)(i % 251);
    for (size_t bytes = 0; bytes <= LONGEST; bytes++) {
        for (size_t from = 0; from <= FARTHEST; from += 7) {
            for (size_t to = 0; to <= FARTHEST; to++) {
                memcpy(expected, original, sizeof original);
                memcpy(actual, original, sizeof original);
                memmove(expected + to, expected + from, bytes);
                elements_move(actual + to, actual + from, bytes);
                if (memcmp(actual, expected, sizeof actual) != 0)
                    fail_msg("%zu bytes from %zu to %zu", bytes, from, to);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(matches_memmove)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
