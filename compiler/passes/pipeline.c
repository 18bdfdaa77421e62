#include "compiler/passes/passes.h"

static const Pass quick_pipeline[] = {
    {"phis", remove_trivial_phis},
    {"polls", remove_needless_polls},
    {"dead", remove_dead_code},
    {"barriers", remove_needless_barriers},
    {"record", record_values, .is_required = true},
    {"slots", assign_frame_slots, .is_required = true},
    {0},
};

static const Pass peak_pipeline[] = {
    {"phis", remove_trivial_phis},
    {"polls", remove_needless_polls},
    {"escape", replace_allocations}, /* Before any pass moves a node away from its restart state. */
    {"hoist", hoist_invariants},
    {"simplify", simplify}, /* Now that each loop's stores are known, and to merge what was hoisted. */
    {"empty_loops", remove_empty_loops},
    {"predicate", predicate_range_checks},
    {"hoist", hoist_invariants},  /* An inner loop's predicates may hold for the outer loop too. */
    {"strips", strip_mine_loops}, /* After the passes that copy a loop's state from its poll. */
    {"dead", remove_dead_code},
    {"barriers", remove_needless_barriers}, /* After every pass that moves a safepoint. */
    {"record", record_values, .is_required = true},
    {0},
};

const Pass *const pipelines[TIER_COUNT] = {[TIER_QUICK] = quick_pipeline, [TIER_PEAK] = peak_pipeline};
