#include "compiler/passes/pipeline.h"

#include "compiler/passes/passes.h"

#include <string.h>

/* clang-format off */
/*                               name           function                  latest           leaves */
static const Pass phis        = {"phis",        remove_trivial_phis,      STAGE_BARRIERS,  STAGE_BUILT};
static const Pass polls       = {"polls",       remove_needless_polls,    STAGE_REWRITTEN, STAGE_BUILT};
static const Pass escape      = {"escape",      replace_allocations,      STAGE_BUILT,     STAGE_REWRITTEN};
static const Pass hoist       = {"hoist",       hoist_invariants,         STAGE_REWRITTEN, STAGE_REWRITTEN};
static const Pass simplifier  = {"simplify",    simplify,                 STAGE_STRIPS,    STAGE_REWRITTEN};
static const Pass counters    = {"counters",    make_loops_counted,       STAGE_REWRITTEN, STAGE_REWRITTEN};
static const Pass empty_loops = {"empty_loops", remove_empty_loops,       STAGE_REWRITTEN, STAGE_REWRITTEN};
static const Pass predicate   = {"predicate",   predicate_range_checks,   STAGE_REWRITTEN, STAGE_REWRITTEN};
static const Pass strips      = {"strips",      strip_mine_loops,         STAGE_REWRITTEN, STAGE_STRIPS};
static const Pass dead        = {"dead",        remove_dead_code,         STAGE_BARRIERS,  STAGE_REWRITTEN};
static const Pass barriers    = {"barriers",    remove_needless_barriers, STAGE_STRIPS,    STAGE_BARRIERS};
static const Pass record      = {"record",      record_values,            STAGE_BARRIERS,  STAGE_RECORDED};
static const Pass slots       = {"slots",       assign_frame_slots,       STAGE_RECORDED,  STAGE_RECORDED};

#define PIPELINE(...) (const Pass *const[]){__VA_ARGS__, NULL}

const Pipeline default_pipelines[TIER_COUNT] = {
    [TIER_QUICK] = PIPELINE(&phis, &polls, &dead, &barriers),
    [TIER_PEAK] = PIPELINE(
        &phis, &polls, &escape, &hoist,
        &simplifier, /* Now that each loop's stores are known, and to merge what was hoisted. */
        &counters, &empty_loops, &predicate,
        &hoist, /* An inner loop's predicates may hold for the outer loop too. */
        &strips, &dead, &barriers),
};
/* clang-format on */

const Pipeline required_passes[TIER_COUNT] = {
    [TIER_QUICK] = PIPELINE(&record, &slots),
    [TIER_PEAK] = PIPELINE(&record),
};

/* What a pass that must come before a stage depends on. */
static const char *const stage_reasons[] = {
    [STAGE_REWRITTEN] = "it needs the restart states as they were built",
    [STAGE_STRIPS] = "it needs each loop's poll in the loop's header",
    [STAGE_BARRIERS] = "the barriers that are left suit only the safepoints and stores as they are then",
    [STAGE_RECORDED] = "the values that states record are final",
};

static const Pass *find_in(Pipeline pipeline, const char *name) {
    while (*pipeline && strcmp((*pipeline)->name, name) != 0)
        pipeline++;
    return *pipeline;
}

const Pass *pass_named(const char *name) {
    for (Tier tier = TIER_QUICK; tier < TIER_COUNT; tier++) {
        const Pass *pass = find_in(default_pipelines[tier], name) ?: find_in(required_passes[tier], name);
        if (pass)
            return pass;
    }
    return NULL;
}

static char *find_stage_fault(Pipeline pipeline) {
    const Pass *furthest = NULL;
    for (const Pass *pass; (pass = *pipeline); pipeline++) {
        if (furthest && furthest->leaves > pass->latest)
            return format_text("The pass '%s' cannot follow '%s': %s", pass->name, furthest->name,
                               stage_reasons[pass->latest + 1]);
        if (!furthest || pass->leaves > furthest->leaves)
            furthest = pass;
    }
    return NULL;
}

/* Once its range check has gone, only an access's index keeps it in its loop, and folding may change that. */
static char *find_unchecked_hoist(Pipeline pipeline) {
    bool has_predicated = false;
    const Pass *folder = NULL;
    for (const Pass *pass; (pass = *pipeline); pipeline++) {
        has_predicated |= pass == &predicate;
        if (has_predicated && (pass == &simplifier || pass == &counters || pass == &empty_loops))
            folder = pass;
        if (folder && pass == &hoist)
            return format_text("The pass 'hoist' cannot follow 'predicate' and then '%s': it could move an "
                               "access away from its range check",
                               folder->name);
    }
    return NULL;
}

char *pipeline_find_fault(Pipeline pipeline) {
    return find_stage_fault(pipeline) ?: find_unchecked_hoist(pipeline);
}
