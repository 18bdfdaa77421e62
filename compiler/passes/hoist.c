/* Moves invariant guards, and the values and loads that they make safe, out of loops.
 * A load has no input that names the check it depends on. But that check tests invariant values too, so the
 * load may move as long as some path to it meets no invariant test that has stayed behind. */
#include "compiler/passes/hoist.h"

#include "compiler/passes/carried_fields.h"
#include "compiler/passes/passes.h"

/* In runs for each run of the header. */
#define MIN_FREQUENCY 0.05f
#define CALL_FREQUENCY 0.5f

typedef struct Hoister {
    IrGraph *graph;
    const IrLoop *loop;
    IrState *entry_state;
    bool moves_guards;
    bool is_under_test;     /* Every path to this point meets an invariant test in the loop. */
    const IrNode **carried; /* Loads that only the loop's own stores keep in it. */
} Hoister;

bool may_hoist_guards(const IrGraph *graph, const IrLoop *loop, const IrBlock *block,
                      const float *frequencies) {
    if (graph->hoisting == HOIST_LIKELY)
        return frequencies[block->order - loop->header->order] >= MIN_FREQUENCY;
    return graph->hoisting == HOIST_CERTAIN && loop_always_runs(loop, block);
}

static bool has_invariant_inputs(const IrLoop *loop, const IrNode *node) {
    for (uint32_t i = 0; i < node->input_count; i++) {
        if (!loop_is_invariant(loop, node->inputs[i]))
            return false;
    }
    return true;
}

static bool can_move(const Hoister *hoister, const IrNode *node) {
    if (node->op == IR_GUARD)
        return hoister->moves_guards && !hoister->is_under_test && node->inputs[0]->op != IR_CONSTANT;
    bool is_checked =
        ir_is(node, IR_CHECKED) || node->hints & IR_INPUT_NON_NULL || node->op == IR_INSTANCE_OF;
    if (is_checked && hoister->is_under_test)
        return false;
    if (!ir_is(node, IR_READS))
        return ir_is(node, IR_PURE);
    AliasSet read = ir_aliases_read(node);
    return read != ALL_ALIASES && !(read & hoister->loop->written);
}

static bool stays(const IrNode *node, void *context) {
    Hoister *hoister = context;
    if (!has_invariant_inputs(hoister->loop, node))
        return true;
    if (!can_move(hoister, node)) {
        if (!hoister->is_under_test && can_carry_field(hoister->loop, node))
            arrput(hoister->carried, node);
        hoister->is_under_test |= node->op == IR_GUARD || node->op == IR_BRANCH || node->op == IR_SWITCH;
        return true;
    }
    IrNode *moved = block_insert(hoister->loop->preheader, (IrNode *)node);
    if (moved->op == IR_GUARD)
        moved->state = hoister->entry_state;
    return false;
}

/* A loop that spends its time in calls gains nothing, and would keep more values across them. */
static bool mostly_calls(const IrLoop *loop, const float *frequencies) {
    FOR_EACH(block, loop->blocks) {
        FOR_EACH(node, block->nodes) {
            if (node->op == IR_CALL && frequencies[block->order - loop->header->order] >= CALL_FREQUENCY)
                return true;
        }
    }
    return false;
}

/* A check may have been made on each path to a merge, rather than once before the split. */
static bool starts_under_test(const IrLoop *loop, const IrBlock *block, const bool *ends_under_test) {
    if (block == loop->header)
        return false;
    FOR_EACH(predecessor, block->predecessors) {
        if (predecessor->order < block->order && !ends_under_test[predecessor->order - loop->header->order])
            return false;
    }
    return true;
}

static void hoist_from(IrGraph *graph, const IrLoop *loop) {
    uint32_t first = loop->header->order;
    const float *frequencies = loop_frequencies(graph, loop);
    if (mostly_calls(loop, frequencies))
        return;
    bool *ends_under_test = ARENA_NEW(&graph->arena, bool, arrlast(loop->blocks)->order - first + 1);
    Hoister hoister = {graph, loop, loop_entry_state(graph, loop)};
    FOR_EACH(block, loop->blocks) {
        hoister.moves_guards = hoister.entry_state && may_hoist_guards(graph, loop, block, frequencies);
        hoister.is_under_test = starts_under_test(loop, block, ends_under_test);
        if (frequencies[block->order - first] >= MIN_FREQUENCY)
            ir_keep_nodes(block->nodes, stays, &hoister);
        else
            hoister.is_under_test = true;
        ends_under_test[block->order - first] = hoister.is_under_test;
    }
    FOR_EACH(load, hoister.carried)
        carry_field(graph, loop, load);
    if (hoister.carried)
        remove_trivial_phis(graph);
    arrfree(hoister.carried);
}

void hoist_invariants(IrGraph *graph) {
    IrLoop **loops = loops_find(graph);
    FOR_EACH(loop, loops)
        hoist_from(graph, loop);
    loops_free(loops);
}
