/* Which calls are inlined. Sizes are in register code instructions, and budgets in IR nodes: LLVM's time,
 * not the size of the code, is what they ration. */
#include "compiler/build/builder.h"

enum {
    TRIVIAL_SIZE = 6,      /* No larger than the call itself. */
    SMALL_SIZE = 14,       /* Inlined wherever the call runs now and then. */
    QUICK_SIZE = 20,       /* The most that quick code inlines unforced. */
    HOT_SIZE = 90,         /* Inlined at a hot call. */
    COMPILED_WEIGHT = 220, /* A method that has been compiled to more than this is called. */
    MAX_DEPTH = 12,
    MAX_FORCED_DEPTH = 100,
    MAX_RECURSION = 2,
    QUICK_BUDGET = 1000,
    HOT_BUDGET = 2000,
    SMALL_BUDGET = 4000,
    FORCED_BUDGET = 20000,
};

#define HOT_FREQUENCY 0.2
#define WARM_FREQUENCY 0.005

static bool is_forced(const MethodFacts *method) {
    return method->marks & (MARK_FORCE_INLINE | MARK_LAMBDA_FORM);
}

bool should_inline(const Builder *builder, const IrSymbol *callee, double share) {
    const MethodFacts *facts = &callee->method.facts;
    if (!facts->code || facts->marks & (MARK_DONT_INLINE | MARK_RESERVED_STACK))
        return false;
    int depth = 0, forced_depth = 0, recursion = 0;
    for (const Scope *scope = builder->scope; scope; scope = scope->caller) {
        *(is_forced(&scope->method->method.facts) ? &forced_depth : &depth) += 1;
        recursion += scope->method == callee;
    }
    uint32_t size = facts->code->length, nodes = builder->graph->node_count;
    if (nodes > FORCED_BUDGET || size > FORCED_BUDGET / 10 || depth + forced_depth >= MAX_FORCED_DEPTH)
        return false;
    if (is_forced(facts))
        return true;
    if (recursion > MAX_RECURSION)
        return false;
    bool is_light = facts->compiled_weight <= COMPILED_WEIGHT;
    if (size <= TRIVIAL_SIZE)
        return depth < 2 * MAX_DEPTH;
    if (is_quick(builder) && (size > QUICK_SIZE || nodes > QUICK_BUDGET))
        return false;
    double frequency = builder->scope->frequency * share;
    if (depth >= MAX_DEPTH || !is_light || frequency < WARM_FREQUENCY)
        return false;
    if (size <= SMALL_SIZE)
        return nodes < SMALL_BUDGET;
    return size <= HOT_SIZE && frequency >= HOT_FREQUENCY && nodes < HOT_BUDGET;
}
