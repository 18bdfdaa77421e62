/* Partial escape analysis. An object that stays within the compiled code becomes the values of its fields,
 * and locks on it vanish. One that escapes only on some paths is allocated there. States list what is needed
 * to rebuild the objects on deoptimization.
 *
 * Making an object virtual turns what was stored in it into plain values, which may be made virtual in turn.
 */
#include "compiler/passes/escape/group.h"
#include "compiler/passes/escape/vectors.h"
#include "compiler/passes/passes.h"

enum { ROUNDS = 3, MAX_TRIALS = 400 };

/* For one pass through each loop. */
static const float *block_frequencies(IrGraph *graph) {
    float *frequencies = ARENA_NEW(&graph->arena, float, arrlen(graph->blocks));
    frequencies[0] = 1;
    FOR_EACH(block, graph->blocks) {
        float total = 0;
        for (ptrdiff_t i = 0; i < arrlen(block->successors); i++)
            total += block->weights[i];
        for (ptrdiff_t i = 0; i < arrlen(block->successors); i++) {
            if (block->successors[i]->order > block->order)
                frequencies[block->successors[i]->order] +=
                    frequencies[block->order] * block->weights[i] / total;
        }
    }
    return frequencies;
}

/* The usual fate of an object, and one that is cheap to see. */
static bool escapes_at_once(const IrNode *allocation) {
    FOR_EACH(node, allocation->block->nodes) {
        bool lets_escape = node->op == IR_STORE_FIELD || node->op == IR_STORE_ELEMENT ||
                           node->op == IR_CALL || node->op == IR_CALL_VM || node->op == IR_RETURN;
        for (uint32_t i = ir_first_passed_input(node); lets_escape && i < node->input_count; i++) {
            if (node->inputs[i] == allocation)
                return true;
        }
    }
    return false;
}

static bool replace_group(Group *group, const float *frequencies) {
    group_find_liveness(group);
    if (!group_try(group, frequencies))
        return false;
    group_make_virtual(group);
    remove_trivial_phis(group->graph);
    return true;
}

static bool replace_allocation(IrGraph *graph, IrNode *allocation, const float *frequencies) {
    Group alone = {graph, {allocation}, 1}, merged = alone;
    if (group_add_merges(&merged) && merged.member_count > 1 && replace_group(&merged, frequencies))
        return true;
    return replace_group(&alone, frequencies);
}

static IrNode **find_candidates(const IrGraph *graph) {
    IrNode **candidates = NULL;
    FOR_EACH(block, graph->blocks) {
        FOR_EACH(node, block->nodes) {
            if (can_be_virtual(node))
                arrput(candidates, node);
        }
    }
    return candidates;
}

void replace_allocations(IrGraph *graph) {
    const float *frequencies = block_frequencies(graph);
    int trials = graph->is_irreducible ? MAX_TRIALS : 0;
    bool has_replaced = true;
    for (int round = 0; round < ROUNDS && has_replaced; round++) {
        has_replaced = false;
        IrNode **candidates = find_candidates(graph);
        FOR_EACH(node, candidates) {
            if (!node->replacement && !escapes_at_once(node) && trials++ < MAX_TRIALS)
                has_replaced |= replace_allocation(graph, node, frequencies);
        }
        arrfree(candidates);
    }
    if (graph->has_vectors)
        remove_vector_boxes(graph);
    FOR_EACH(block, graph->blocks) {
        FOR_EACH(node, block->nodes)
            node->restart = NULL;
    }
}
