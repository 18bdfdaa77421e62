/* The sizing policy, given made-up times. */
#include "vm/heap/sizing.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define MB ((size_t)1 << 20)

static const Pace costly = {.marking = 20, .interval = 100}, cheap = {.marking = 1, .interval = 1000};

static void run_minors(Sizing *sizing, Pace pace) {
    for (int i = 0; i < 50; i++)
        sizing_after_minor(sizing, 0, pace);
}

static void the_young_size_follows_the_cost_within_bounds(void **state) {
    Sizing sizing = sizing_start(0, 1024 * MB);
    assert_int_equal(sizing.young_budget, 4 * MB);
    run_minors(&sizing, costly);
    assert_int_equal(sizing.young_budget, 64 * MB);
    run_minors(&sizing, cheap);
    assert_int_equal(sizing.young_budget, 4 * MB);
}

static void the_young_size_leaves_room_for_survivors(void **state) {
    Sizing sizing = sizing_start(0, 64 * MB);
    run_minors(&sizing, costly);
    sizing_after_minor(&sizing, 44 * MB, costly);
    assert_int_equal(sizing.young_budget, 10 * MB);
    sizing_after_minor(&sizing, 20 * MB, costly);
    assert_int_equal(sizing.young_budget, 2 * MB);
}

static void full_collections_are_spaced_by_the_live_size(void **state) {
    Sizing sizing = sizing_start(0, 4096 * MB);
    sizing_after_full(&sizing, 400 * MB, cheap);
    assert_int_equal(sizing.full_threshold, 600 * MB);
    for (int i = 0; i < 10; i++)
        sizing_after_full(&sizing, 400 * MB, costly);
    assert_int_equal(sizing.full_threshold, 1000 * MB);
}

static void the_initial_size_puts_collections_off(void **state) {
    Sizing sizing = sizing_start(150 * MB, 1024 * MB);
    assert_int_equal(sizing.young_budget, 50 * MB);
    sizing_after_full(&sizing, MB, cheap);
    assert_int_equal(sizing.full_threshold, 100 * MB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_young_size_follows_the_cost_within_bounds),
        cmocka_unit_test(the_young_size_leaves_room_for_survivors),
        cmocka_unit_test(full_collections_are_spaced_by_the_live_size),
        cmocka_unit_test(the_initial_size_puts_collections_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
