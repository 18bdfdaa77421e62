/* A method is compiled once it has been called, or has looped, often enough. Code that keeps exiting to the
 * interpreter stays in use while it is compiled again with the newer profile, since its other paths are
 * still far faster than the interpreter. Each recompile makes the next one more cautious. */
#include "compiler/driver/policy.h"

#include "compiler/driver/queue.h"
#include "vm/support/flags.h"

#include <pthread.h>

enum {
    BACK_EDGES_PER_CALL = 8, /* A loop is hot after this many times the threshold for calls. */
    LOOP_ENTRY_RETRY = 512,  /* Back edges between looks for a loop's code, while it is awaited. */
    EXITS_TO_RECOMPILE = 40,
    MAX_SPECULATIVE_COMPILES = 8,
    MAX_COMPILES = 24,
    /* Loading LLVM takes as long as interpreting this many thresholds' worth, so short runs never do. */
    ALARMS_BEFORE_LOADING = 64,
    CALL_WORK = 4, /* In back edges. */
};

#define NEVER UINT32_MAX

typedef struct History {
    uint8_t recompiles;
    Hoisting hoisting;
    bool has_exited, hoisting_has_failed; /* Since the last compile. */
    bool is_refused;
} History;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    const RegisterCode *key;
    History value;
} *histories;

static _Atomic bool has_booted;
static _Atomic unsigned alarms_since_boot;

static History history_of(const RegisterCode *code) {
    pthread_mutex_lock(&lock);
    History history = hmget(histories, code);
    pthread_mutex_unlock(&lock);
    return history;
}

static void set_history(const RegisterCode *code, History history) {
    pthread_mutex_lock(&lock);
    hmput(histories, code, history);
    pthread_mutex_unlock(&lock);
}

static uint32_t call_threshold(void) {
    int64_t limit = INT32_MAX / BACK_EDGES_PER_CALL;
    return (uint32_t)(flags.compile_threshold < 1       ? 1
                      : flags.compile_threshold > limit ? limit
                                                        : flags.compile_threshold);
}

static uint32_t loop_threshold(void) {
    return call_threshold() * BACK_EDGES_PER_CALL;
}

double policy_work_done(const RegisterCode *code) {
    Heat heat = profile_heat(code);
    return ((double)heat.calls * CALL_WORK + heat.back_edges) + (double)query_exit_count(code->method) * 100;
}

/* Returns whether the method should be compiled now. If not, the alarm has been set again. */
static bool may_compile(RegisterCode *code, bool is_hot) {
    if (!is_hot || !has_booted ||
        (flags.background_compilation && alarms_since_boot < ALARMS_BEFORE_LOADING && ++alarms_since_boot)) {
        profile_set_alarm(code, call_threshold(), loop_threshold());
        return false;
    }
    History history = history_of(code);
    if (history.is_refused || !compile_is_allowed(code->method)) {
        profile_set_alarm(code, NEVER, NEVER);
        return false;
    }
    return true;
}

static void method_is_hot(Thread *thread, RegisterCode *code) {
    if (!may_compile(code, flags.compile_on_first_call || profile_heat(code).calls >= call_threshold()))
        return;
    profile_set_alarm(code, call_threshold(), loop_threshold());
    if (!query_compiled(code->method, METHOD_ENTRY))
        queue_request(thread, code, METHOD_ENTRY);
}

static const CompiledCode *loop_is_hot(Thread *thread, RegisterCode *code, uint32_t position) {
    Heat heat = profile_heat(code);
    if (!may_compile(code, heat.back_edges >= loop_threshold()))
        return NULL;
    profile_set_alarm(code, call_threshold(), LOOP_ENTRY_RETRY);
    const CompiledCode *entry = query_compiled(code->method, (int32_t)position);
    if (entry)
        return entry;
    /* A method that is called again and again is better served by compiling it whole. */
    bool is_compiled = query_compiled(code->method, METHOD_ENTRY);
    if (!is_compiled && heat.calls > 1)
        queue_request(thread, code, METHOD_ENTRY);
    if (heat.back_edges / loop_threshold() >= heat.calls / BACK_EDGES_PER_CALL &&
        history_of(code).recompiles < MAX_COMPILES)
        queue_request(thread, code, (int32_t)position);
    return query_compiled(code->method, (int32_t)position);
}

static void code_exited(Thread *thread, CodeExit exit) {
    /* The request is repeated at ever longer intervals, in case a compile under way swallowed it. */
    bool is_due =
        exit.count % EXITS_TO_RECOMPILE == 0 && __builtin_popcount(exit.count / EXITS_TO_RECOMPILE) == 1;
    if (!is_due && !exit.is_loop_entry && !exit.is_hoisted)
        return;
    History history = history_of(exit.code);
    if (history.recompiles >= MAX_COMPILES || (exit.is_hoisted && history.hoisting_has_failed))
        return;
    /* A failed loop guard leaves a whole loop to the interpreter, so one failure is enough. */
    history.hoisting_has_failed |= exit.is_hoisted;
    history.has_exited = true;
    set_history(exit.code, history);
    if (exit.is_loop_entry)
        profile_set_alarm(exit.code, call_threshold(), loop_threshold() / 4);
    else
        queue_request(thread, exit.code, METHOD_ENTRY);
}

void policy_compile(Thread *thread, RegisterCode *code, int32_t loop_position) {
    History history = history_of(code);
    if (history.hoisting_has_failed && history.hoisting < HOIST_NONE)
        history.hoisting++;
    CompileRequest request = {
        .build = {code->method, loop_position, .speculates = history.recompiles < MAX_SPECULATIVE_COMPILES},
        .hoisting = history.hoisting,
    };
    CompileOutcome outcome = compile_method(thread, request);
    if (outcome == COMPILE_OUTDATED && query_compiled(code->method, loop_position))
        outcome = compile_method(thread, request);
    history = history_of(code);
    history.hoisting = request.hoisting;
    history.recompiles += history.has_exited;
    history.has_exited = history.hoisting_has_failed = false;
    history.is_refused = outcome == COMPILE_REFUSED;
    set_history(code, history);
}

static void forget_unloading(void) {
    queue_drop_unloading();
    pthread_mutex_lock(&lock);
    for (ptrdiff_t i = hmlen(histories); i-- > 0;) {
        const RegisterCode *code = histories[i].key;
        if (query_is_unloading(code->method))
            (void)hmdel(histories, code);
    }
    pthread_mutex_unlock(&lock);
}

static void start(Thread *thread) {
    has_booted = true;
}

static const CompilerHooks hooks = {
    .method_is_hot = method_is_hot,
    .loop_is_hot = loop_is_hot,
    .code_exited = code_exited,
    .forget_unloading = forget_unloading,
    .start = start,
    .stop = compile_stop,
    .compile_milliseconds = compile_milliseconds,
};

const CompilerHooks *const linked_compiler = &hooks;
