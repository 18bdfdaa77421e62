/* The sizing policy, given made-up times. */
#include "vm/heap/sizing.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define MB ((size_t)1 << 20)

enum { PAUSE_GOAL = 20000000 };

static const Pace costly = {.cost = 20, .interval = 100}, cheap = {.cost = 1, .interval = 1000};

static Sizing start(size_t initial, size_t limit) {
    return sizing_start((SizingGoals){initial, limit, PAUSE_GOAL, 2});
}

static void run_minors(Sizing *sizing, Pace pace) {
    for (int i = 0; i < 50; i++)
        sizing_after_minor(sizing, 0, pace, 1);
}

static void the_young_size_follows_the_cost_within_bounds(void **state) {
    Sizing sizing = start(0, 1024 * MB);
    assert_int_equal(sizing.young_budget, 4 * MB);
    run_minors(&sizing, costly);
    assert_int_equal(sizing.young_budget, 192 * MB);
    run_minors(&sizing, cheap);
    assert_int_equal(sizing.young_budget, 4 * MB);
}

static void the_young_size_passes_the_usual_bound_only_as_far_as_it_helps(void **state) {
    Sizing sizing = start(0, 4096 * MB);
    run_minors(&sizing, (Pace){.cost = 200000, .interval = 1000000});
    sizing_after_minor(&sizing, 0, (Pace){.cost = 150000, .interval = 10000000}, 1);
    assert_int_equal(sizing.young_budget, 96 * MB);
    sizing_after_minor(&sizing, 10 * MB, costly, 1);
    assert_int_equal(sizing.young_budget, 64 * MB);
}

static void the_young_size_leaves_room_for_survivors(void **state) {
    Sizing sizing = start(0, 64 * MB);
    run_minors(&sizing, costly);
    sizing_after_minor(&sizing, 44 * MB, costly, 1);
    assert_int_equal(sizing.young_budget, 10 * MB);
    sizing_after_minor(&sizing, 20 * MB, costly, 1);
    assert_int_equal(sizing.young_budget, 2 * MB);
}

static void full_collections_are_spaced_by_the_live_size(void **state) {
    Sizing sizing = start(0, 4096 * MB);
    sizing_after_full(&sizing, 400 * MB, cheap);
    assert_int_equal(sizing.full_threshold, 600 * MB);
    for (int i = 0; i < 10; i++)
        sizing_after_full(&sizing, 400 * MB, costly);
    assert_int_equal(sizing.full_threshold, 800 * MB);
}

static void the_initial_size_puts_collections_off(void **state) {
    Sizing sizing = start(150 * MB, 1024 * MB);
    assert_int_equal(sizing.young_budget, 50 * MB);
    sizing_after_full(&sizing, MB, cheap);
    assert_int_equal(sizing.full_threshold, 100 * MB);
}

static void long_pauses_shrink_the_young_size(void **state) {
    Sizing sizing = start(150 * MB, 1024 * MB);
    run_minors(&sizing, (Pace){.cost = PAUSE_GOAL, .interval = PAUSE_GOAL});
    assert_int_equal(sizing.young_budget, 4 * MB);
}

static void costly_minors_give_way_to_fulls_where_little_is_live(void **state) {
    Sizing sizing = start(0, 1024 * MB);
    run_minors(&sizing, costly);
    assert_false(sizing_wants_full(&sizing));
    run_minors(&sizing, (Pace){.cost = PAUSE_GOAL / 4, .interval = PAUSE_GOAL});
    assert_true(sizing_wants_full(&sizing) && sizing_full_is_short(&sizing));
}

static void a_cycle_is_behind_when_promotion_outruns_marking(void **state) {
    Sizing sizing = start(0, 4096 * MB);
    sizing_after_full(&sizing, 400 * MB, cheap);
    sizing_start_cycle(&sizing);
    sizing_after_minor(&sizing, 200 * MB, cheap, 1);
    assert_true(sizing_cycle_is_behind(&sizing, 0));
    assert_false(sizing_cycle_is_behind(&sizing, 300 * MB));
}

static bool wants_full_after_cycle(size_t live) {
    Sizing sizing = start(0, 4096 * MB);
    sizing_start_cycle(&sizing);
    sizing_after_minor(&sizing, 20 * MB, costly, 1);
    sizing_after_full(&sizing, live, cheap);
    return sizing_wants_full(&sizing);
}

static void a_cycle_that_keeps_only_new_objects_gives_way_to_fulls(void **state) {
    assert_true(wants_full_after_cycle(20 * MB));
    assert_false(wants_full_after_cycle(30 * MB));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_young_size_follows_the_cost_within_bounds),
        cmocka_unit_test(the_young_size_passes_the_usual_bound_only_as_far_as_it_helps),
        cmocka_unit_test(the_young_size_leaves_room_for_survivors),
        cmocka_unit_test(full_collections_are_spaced_by_the_live_size),
        cmocka_unit_test(the_initial_size_puts_collections_off),
        cmocka_unit_test(long_pauses_shrink_the_young_size),
        cmocka_unit_test(costly_minors_give_way_to_fulls_where_little_is_live),
        cmocka_unit_test(a_cycle_is_behind_when_promotion_outruns_marking),
        cmocka_unit_test(a_cycle_that_keeps_only_new_objects_gives_way_to_fulls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
