/* Which calls are inlined. Sizes are in register code instructions, and budgets in IR nodes: LLVM's time,
 * not the size of the code, is what they ration. docs/inspecting.md lists the reasons and the limits. */
#include "compiler/build/builder.h"
#include "compiler/build/vector_api.h"

enum {
    TRIVIAL_SIZE = 6,      /* No larger than the call itself. */
    SMALL_SIZE = 14,       /* Inlined wherever the call runs now and then. */
    QUICK_SIZE = 20,       /* The most that quick code inlines unforced. */
    MEDIUM_SIZE = 35,      /* Has the small ones' budget and depth where it runs on most passes. */
    HOT_SIZE = 90,         /* Inlined at a hot call. */
    SPARSE_SIZE = 300,     /* The same if it has been compiled, and so is known to be light. */
    COMPILED_WEIGHT = 220, /* A method that has been compiled to more than this is called. */
    MAX_DEPTH = 12,
    MAX_FORCED_DEPTH = 100,
    MAX_RECURSION = 2,
    QUICK_BUDGET = 1000,
    HOT_BUDGET = 2000,
    SMALL_BUDGET = 4000,
    FORCED_BUDGET = 20000,
    MAX_EXCUSED_NODES = 200000,
};

#define USUAL_FREQUENCY 0.5
#define HOT_FREQUENCY 0.2
#define WARM_FREQUENCY 0.005

static bool is_forced(const MethodFacts *method) {
    return method->marks & (MARK_FORCE_INLINE | MARK_LAMBDA_FORM);
}

static Verdict inline_for(const char *reason) {
    return (Verdict){true, reason};
}

static Verdict call_for(const char *reason) {
    return (Verdict){false, reason};
}

static uint32_t spent_nodes(const Builder *builder) {
    uint32_t count = builder->graph->node_count;
    uint32_t excused =
        builder->excused_nodes < MAX_EXCUSED_NODES ? builder->excused_nodes : MAX_EXCUSED_NODES;
    return count > excused ? count - excused : 0;
}

/* Such a call costs much beside its callee's work, and often is all that makes an object escape. */
static bool is_worth_more(const Builder *builder, uint32_t size, double frequency) {
    return !is_quick(builder) && size <= MEDIUM_SIZE && frequency >= USUAL_FREQUENCY;
}

/* For a method that is neither forced nor trivial. */
static Verdict judge_by_heat(const Builder *builder, const MethodFacts *callee, double frequency) {
    uint32_t size = callee->code->length, nodes = spent_nodes(builder);
    if (frequency >= WARM_FREQUENCY && passes_vectors(builder, callee))
        return inline_for("it takes or gives vectors");
    uint32_t limit = callee->compiled_weight > 0 ? SPARSE_SIZE : HOT_SIZE;
    if (size > (is_quick(builder) ? QUICK_SIZE : limit))
        return call_for("too large");
    if (callee->compiled_weight > COMPILED_WEIGHT)
        return call_for("its compiled code is large");
    if (frequency < WARM_FREQUENCY)
        return call_for("the call is cold");
    bool is_small = size <= SMALL_SIZE;
    if (!is_small && frequency < HOT_FREQUENCY)
        return call_for("not hot enough for its size");
    uint32_t budget = is_small || is_worth_more(builder, size, frequency) ? SMALL_BUDGET : HOT_BUDGET;
    if (is_quick(builder) ? nodes > QUICK_BUDGET : nodes >= budget)
        return call_for("the budget is spent");
    return inline_for(is_small ? "small" : "hot");
}

Verdict judge_inlining(const Builder *builder, const IrSymbol *callee, double share) {
    const MethodFacts *facts = &callee->method.facts;
    if (!facts->code)
        return call_for("it has no bytecode that has run");
    if (facts->marks & (MARK_DONT_INLINE | MARK_RESERVED_STACK | MARK_BLACKHOLE))
        return call_for("an annotation forbids it");
    if (facts->marks & MARK_CHANGES_THREAD && !may_change_thread(builder))
        return call_for("an annotation forbids it");
    int depth = 0, forced_depth = 0, recursion = 0;
    for (const Scope *scope = builder->scope; scope; scope = scope->caller) {
        *(is_forced(&scope->method->method.facts) ? &forced_depth : &depth) += 1;
        recursion += scope->method == callee;
    }
    uint32_t size = facts->code->length;
    if (size > FORCED_BUDGET / 10)
        return call_for("too large");
    if (spent_nodes(builder) > FORCED_BUDGET)
        return call_for("the budget is spent");
    if (depth + forced_depth >= MAX_FORCED_DEPTH)
        return call_for("too deep");
    /* One lambda form serves many handles, which nest to a known depth. */
    if (recursion > MAX_RECURSION && !(facts->marks & MARK_LAMBDA_FORM))
        return call_for("too recursive");
    if (is_forced(facts) || finds_species(builder, callee))
        return inline_for("forced");
    bool is_trivial = size <= TRIVIAL_SIZE;
    double frequency = builder->scope->frequency * share;
    if (depth >= (is_trivial || is_worth_more(builder, size, frequency) ? 2 * MAX_DEPTH : MAX_DEPTH))
        return call_for("too deep");
    return is_trivial ? inline_for("trivial") : judge_by_heat(builder, facts, frequency);
}

/* A quick frame can move to peak code only at a loop of its outermost method. */
const char *objection_to_flow(const Builder *builder, const Flow *flow) {
    if (is_quick(builder))
        return flow->has_loops ? "quick code inlines no loop" : NULL;
    return flow->is_irreducible ? "it has an irreducible loop" : NULL;
}

uint32_t note_decision(const Builder *builder, Callee callee, CallOutcome outcome, const char *reason) {
    IrGraph *graph = builder->graph;
    if (!graph->keeps_decisions)
        return 0;
    IrDecision decision = {
        .scope = builder->scope->number,
        .position = builder->scope->position,
        .callee = callee.method,
        .binding = callee.binding,
        .outcome = outcome,
        .reason = reason,
        .frequency = builder->scope->frequency * callee.share,
        .node_count = graph->node_count,
    };
    arrput(graph->decisions, decision);
    return (uint32_t)arrlen(graph->decisions);
}
