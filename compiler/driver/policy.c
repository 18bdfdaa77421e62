/* A method moves up a tier once it has been called, or has looped, often enough; a backlog raises the bar.
 * Code that keeps exiting to the interpreter stays in use while it is compiled again with the newer profile,
 * since its other paths are still far faster than the interpreter. Each recompile makes the next one more
 * cautious, or in the quick tier later. */
#include "compiler/driver/policy.h"

#include "compiler/cache/lookup.h"
#include "compiler/cache/store.h"
#include "compiler/cache/store_listing.h"
#include "compiler/driver/backend_guard.h"
#include "compiler/driver/backend_library.h"
#include "compiler/driver/history.h"
#include "compiler/driver/llvm_flags.h"
#include "compiler/driver/method_list.h"
#include "compiler/driver/pipelines.h"
#include "compiler/driver/recorder.h"
#include "compiler/driver/report.h"
#include "compiler/driver/workers.h"
#include "compiler/inspect/compile_log.h"
#include "compiler/inspect/inspection.h"
#include "vm/support/flags.h"

#include <sys/param.h>

enum {
    QUICK_DIVISOR = 20,      /* Of -XX:CompileThreshold, which is for the peak tier. */
    BACK_EDGES_PER_CALL = 8, /* A loop is hot after this many times the threshold for calls. */
    QUICK_FIXED_COST = 80,   /* In instructions, as is the next. */
    CALL_LENGTH = 4,
    BACKLOG_THAT_DOUBLES = 200,
    LOOP_ENTRY_RETRY = 1024, /* Back edges between looks for a loop's code, while it is awaited. */
    LAGGING_ALARMS = 4,
    LOOP_EXITS_THAT_DOUBLE = 16,
    QUICK_EXITS_TO_RECOMPILE = 16,
    PEAK_EXITS_TO_RECOMPILE = 40,
    MAX_SPECULATIVE_COMPILES = 8,
    MAX_COMPILES = 24,
    /* Loading LLVM takes as long as interpreting this many calls, so short runs never do. */
    CALLS_BEFORE_LOADING = 200000,
    /* Installing kept code costs about as much as interpreting this many calls. */
    CALLS_BEFORE_LOOKUP = 30,
    MAX_THRESHOLD = 1 << 26,
    PEAK_LEVEL = 4,
};

#define NEVER UINT32_MAX

static _Atomic bool has_booted;
static _Atomic int64_t calls_since_boot; /* Of methods past a threshold. */

static bool has_tier(Tier tier) {
    return tier == TIER_QUICK ? flags.has_quick_tier : !flags.has_quick_tier || flags.top_level >= PEAK_LEVEL;
}

/* TIER_COUNT if the method can go no higher. */
static Tier tier_above(const bool *is_refused, Tier present) {
    Tier tier = present + 1;
    while (tier < TIER_COUNT && (!has_tier(tier) || is_refused[tier]))
        tier++;
    return tier;
}

static uint32_t base_threshold(Tier tier) {
    int64_t calls = MIN(flags.compile_threshold, MAX_THRESHOLD) / (tier == TIER_QUICK ? QUICK_DIVISOR : 1);
    return (uint32_t)MAX(calls, 1);
}

/* LLVM's fixed cost for a function makes a short method dear, and its callers are likely to inline it. */
static Heat thresholds(const RegisterCode *code, Tier tier) {
    uint32_t base = base_threshold(tier);
    uint64_t extra =
        tier == TIER_QUICK ? (uint64_t)base * QUICK_FIXED_COST / (code->length + CALL_LENGTH) : 0;
    return (Heat){.calls = base + (uint32_t)extra, .back_edges = base * BACK_EDGES_PER_CALL};
}

static bool is_hot(const RegisterCode *code, Tier tier) {
    Heat heat = profile_heat(code), wanted = thresholds(code, tier);
    double scale = 1 + (double)workers_backlog(tier) / BACKLOG_THAT_DOUBLES;
    return heat.calls >= wanted.calls * scale || heat.back_edges >= wanted.back_edges * scale;
}

static uint32_t distance(uint32_t count, uint32_t threshold) {
    return count < threshold ? threshold - count : threshold;
}

static void set_alarm_for(RegisterCode *code, Tier tier) {
    Heat heat = profile_heat(code), wanted = thresholds(code, tier);
    profile_set_alarm(code, distance(heat.calls, wanted.calls), distance(heat.back_edges, wanted.back_edges));
}

/* Whether this alarm may lead to a compile in that tier. Sets the next alarm. */
static bool may_compile(RegisterCode *code, Tier tier, bool is_forced) {
    set_alarm_for(code, tier);
    if (tier == TIER_COUNT || !has_booted || !(is_forced || is_hot(code, tier)))
        return false;
    if (flags.background_compilation && calls_since_boot < CALLS_BEFORE_LOADING) {
        calls_since_boot += thresholds(code, tier).calls;
        return false;
    }
    if (compile_is_allowed(code->method) && method_list_admit(code->method))
        return true;
    profile_set_alarm(code, NEVER, NEVER);
    return false;
}

static uint64_t warmth(const RegisterCode *code) {
    Heat heat = profile_heat(code);
    return heat.calls + (uint64_t)heat.back_edges / BACK_EDGES_PER_CALL;
}

static Lookup try_kept_code(Thread *thread, RegisterCode *code, int32_t loop_position) {
    if (!has_booted || !store_is_wanted() || query_tier(code->method, loop_position) == TIER_PEAK)
        return LOOKUP_FOUND_NOTHING;
    uint64_t calls = warmth(code);
    return calls < CALLS_BEFORE_LOOKUP ? LOOKUP_MUST_WAIT : lookup_code(thread, code, loop_position, calls);
}

/* The wait grows with the work done so far, so the alarms are few. */
static void hasten_alarm(RegisterCode *code) {
    uint32_t calls = (uint32_t)MIN(MAX(warmth(code), CALLS_BEFORE_LOOKUP), MAX_THRESHOLD);
    profile_hasten_alarm(code, calls, calls * BACK_EDGES_PER_CALL);
}

static void consider_method(Thread *thread, RegisterCode *code) {
    History history = history_of(code);
    Tier present = query_tier(code->method, METHOD_ENTRY), tier = tier_above(history.is_refused, present);
    if (may_compile(code, tier, flags.compile_on_first_call && present == TIER_INTERPRETER))
        workers_request(thread, tier, code, METHOD_ENTRY);
}

static void method_is_hot(Thread *thread, RegisterCode *code) {
    query_wake(thread, code->method);
    Lookup lookup = try_kept_code(thread, code, METHOD_ENTRY);
    consider_method(thread, code);
    if (lookup == LOOKUP_MUST_WAIT)
        hasten_alarm(code);
}

/* A method that is called again and again is better served by compiling it whole. But a frame that goes on
 * looping after that needs its own way in. */
static bool needs_loop_entry(const RegisterCode *code, bool is_lagging) {
    Heat heat = profile_heat(code);
    if (heat.back_edges / MAX(heat.calls, 1) >= base_threshold(TIER_PEAK))
        return true;
    if (!is_lagging)
        return false;
    History *history = history_open(code);
    bool has_lagged_long = ++history->lagging_alarms % LAGGING_ALARMS == 0;
    history_close();
    return has_lagged_long && heat.back_edges >= base_threshold(TIER_PEAK) * BACK_EDGES_PER_CALL;
}

static bool consider_loop(Thread *thread, RegisterCode *code, uint32_t position, Tier running) {
    History history = history_of(code);
    Tier tier = tier_above(history.are_loops_refused, running),
         present = query_tier(code->method, METHOD_ENTRY);
    if (query_tier(code->method, (int32_t)position) > running)
        return true;
    if (!may_compile(code, tier, false))
        return false;
    if (present < tier && !history.is_refused[tier] && profile_heat(code).calls > 1)
        workers_request(thread, tier, code, METHOD_ENTRY);
    bool is_spent = tier == TIER_PEAK && history.recompiles[tier] >= MAX_COMPILES;
    if (is_spent || !needs_loop_entry(code, present >= tier))
        return false;
    workers_request(thread, tier, code, (int32_t)position);
    profile_set_alarm(code, base_threshold(tier), LOOP_ENTRY_RETRY);
    return query_tier(code->method, (int32_t)position) > running;
}

static bool loop_is_hot(Thread *thread, RegisterCode *code, uint32_t position, Tier running) {
    query_wake(thread, code->method);
    Lookup for_method = try_kept_code(thread, code, METHOD_ENTRY);
    Lookup for_loop = try_kept_code(thread, code, (int32_t)position);
    bool should_move = consider_loop(thread, code, position, running);
    if (!should_move && (for_method == LOOKUP_MUST_WAIT || for_loop == LOOKUP_MUST_WAIT))
        hasten_alarm(code);
    return should_move;
}

/* The request is repeated at ever longer intervals, in case a compile under way swallowed it. */
static bool is_recompile_due(CodeExit exit, const History *history) {
    uint32_t exits = exit.tier == TIER_PEAK ? PEAK_EXITS_TO_RECOMPILE
                                            : QUICK_EXITS_TO_RECOMPILE << history->recompiles[TIER_QUICK];
    return exit.count % exits == 0 && __builtin_popcount(exit.count / exits) == 1;
}

/* Each part of a long method ends in such an exit, so they are never too many; but the wait after them grows.
 */
static void quick_loop_exited(RegisterCode *code) {
    History *history = history_open(code);
    history->quick_loop_exits += history->quick_loop_exits < UINT8_MAX;
    uint64_t back_edges = (uint64_t)base_threshold(TIER_QUICK)
                          << history->quick_loop_exits / LOOP_EXITS_THAT_DOUBLE;
    history_close();
    profile_set_alarm(code, base_threshold(TIER_QUICK), (uint32_t)MIN(back_edges, MAX_THRESHOLD));
}

static void code_exited(Thread *thread, CodeExit exit) {
    if (exit.is_loop_entry && exit.tier == TIER_QUICK) {
        quick_loop_exited(exit.code);
        return;
    }
    /* Most exits end here, with no lock taken. */
    if (exit.count % 8 != 0 && !exit.is_loop_entry && !exit.is_hoisted)
        return;
    History *history = history_open(exit.code);
    /* A failed loop guard leaves a whole loop to the interpreter, so one failure is enough. */
    bool is_urgent = exit.is_loop_entry || (exit.is_hoisted && !history->hoisting_has_failed);
    bool is_due =
        history->recompiles[exit.tier] < MAX_COMPILES && (is_urgent || is_recompile_due(exit, history));
    history->hoisting_has_failed |= is_due && exit.is_hoisted;
    history->has_exited[exit.tier] |= is_due;
    history_close();
    if (is_due && exit.is_loop_entry)
        profile_set_alarm(exit.code, base_threshold(exit.tier),
                          base_threshold(exit.tier) * BACK_EDGES_PER_CALL / 4);
    else if (is_due && lookup_code(thread, exit.code, METHOD_ENTRY, warmth(exit.code)) != LOOKUP_INSTALLED)
        workers_request(thread, exit.tier, exit.code, METHOD_ENTRY);
}

CompileRequest policy_plan(RegisterCode *code, int32_t loop_position, Tier tier) {
    History history = history_of(code);
    bool backs_off = history.hoisting_has_failed && history.hoisting < HOIST_NONE;
    BuildRequest build = {
        .method = code->method,
        .loop_position = loop_position,
        .tier = tier,
        .counts = tier == TIER_QUICK && flags.top_level > 1,
        .speculates = tier == TIER_PEAK && history.recompiles[tier] < MAX_SPECULATIVE_COMPILES,
    };
    return (CompileRequest){build, history.hoisting + backs_off, code};
}

void policy_learn(const CompileRequest *request, CompileOutcome outcome) {
    Tier tier = request->build.tier;
    History *history = history_open(request->code);
    history->recompiles[tier] += history->has_exited[tier] && history->recompiles[tier] < MAX_COMPILES;
    history->has_exited[tier] = false;
    bool *is_refused =
        request->build.loop_position == METHOD_ENTRY ? history->is_refused : history->are_loops_refused;
    is_refused[tier] = outcome == COMPILE_REFUSED;
    if (tier == TIER_PEAK) {
        history->hoisting = request->hoisting;
        history->hoisting_has_failed = false;
    }
    history_close();
}

static void forget_unloading(void) {
    workers_drop_unloading();
    history_forget_unloading();
    lookup_forget_unloading();
}

/* LLVM is loaded at once for these, so that a bad value stops the start. */
static void apply_llvm_flags(void *error) {
    const Backend *backend = backend_load();
    *(char **)error = backend ? llvm_flags_apply(backend, true) : NULL;
}

static void start(Thread *thread) {
    char *error = pipelines_configure();
    if (!error && llvm_flags_are_given())
        query_outside(thread, apply_llvm_flags, &error);
    if (error)
        fatal_at_start("%s", error);
    backend_guard_start();
    method_list_start();
    report_start();
    recorder_start();
    inspection_start();
    has_booted = true;
}

static void stop(void) {
    backend_stop();
    store_save();
    inspection_stop();
    if (flags.print_compile_times)
        report_totals();
}

static const CompilerHooks hooks = {
    .method_is_hot = method_is_hot,
    .loop_is_hot = loop_is_hot,
    .code_exited = code_exited,
    .frame_deoptimized = compile_log_deoptimization,
    .code_invalidated = compile_log_invalidation,
    .forget_unloading = forget_unloading,
    .start = start,
    .stop = stop,
    .compile_milliseconds = report_milliseconds,
    .print_compiles = workers_print_compiles,
    .print_cache = store_print_listing,
};

const CompilerHooks *const linked_compiler = &hooks;
