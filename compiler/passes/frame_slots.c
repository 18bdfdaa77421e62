/* Gives quick code a frame whose layout is ours. A value gets a slot if a state records it, or if it outlives
 * its stretch of straight code with no call; LLVM would give each of those a slot of its own. Values whose
 * lifetimes do not meet share one. Also numbers the states, by which a frame says where it stands.
 *
 * Time counts nodes in block order. A phi is written at the end of each predecessor. */
#include "compiler/passes/passes.h"

typedef struct Lifetime {
    IrNode *value;
    uint32_t start, end;
    uint32_t stretch; /* In which it is defined. */
    bool needs_slot;
} Lifetime;

typedef struct Survey {
    IrGraph *graph;
    Lifetime *lifetimes;                 /* By node id. */
    uint32_t *block_starts, *block_ends; /* By block order. */
    uint32_t time, stretch;
} Survey;

/* Whether the node's machine code has a call or a branch. A wrong guess only makes LLVM spill. */
static bool ends_stretch(const IrNode *node) {
    switch (node->op) {
    case IR_INSTANCE_OF:
    case IR_READ_ROUTINE:
    case IR_FIND_METHOD: return true;
    case IR_COUNT:
    case IR_STORE_FIELD:
    case IR_STORE_ELEMENT: return false;
    default: return !ir_is(node, IR_PURE | IR_READS);
    }
}

/* Notes that the value is read or written now. */
static void touch(Survey *survey, IrNode *value, bool needs_slot) {
    if (ir_is(value, IR_FLOATS))
        return;
    Lifetime *lifetime = &survey->lifetimes[value->id];
    if (!lifetime->value)
        *lifetime = (Lifetime){value, survey->time, .stretch = survey->stretch};
    lifetime->end = survey->time;
    lifetime->needs_slot |= needs_slot || lifetime->stretch != survey->stretch;
}

static void survey_node(Survey *survey, IrNode *node) {
    survey->time++;
    for (uint32_t i = 0; i < node->input_count; i++)
        touch(survey, node->inputs[i], false);
    if (node->state) {
        FOR_EACH(value, node->state->recorded)
            touch(survey, value, true);
        if (!node->state->site) {
            arrput(survey->graph->site_states, node->state);
            node->state->site = (uint32_t)arrlen(survey->graph->site_states);
        }
    }
    if (node->op == IR_GOTO) {
        const IrBlock *target = node->block->successors[0];
        FOR_EACH(phi, target->phis) {
            touch(survey, phi->inputs[ir_predecessor_index(target, node->block)], false);
            touch(survey, phi, true);
        }
    }
    survey->stretch += ends_stretch(node);
    if (node->type != TYPE_VOID)
        touch(survey, node, false);
}

/* What is live at a loop's start is live up to its back edge. Returns whether any lifetime grew. */
static bool extend_over_loop(Lifetime **in_slots, uint32_t loop_start, uint32_t loop_end) {
    bool has_grown = false;
    FOR_EACH(lifetime, in_slots) {
        if (lifetime->start < loop_start && loop_start <= lifetime->end && lifetime->end < loop_end) {
            lifetime->end = loop_end;
            has_grown = true;
        }
    }
    return has_grown;
}

static bool extend_over_loops(const Survey *survey, Lifetime **in_slots) {
    bool has_grown = false;
    FOR_EACH(block, survey->graph->blocks) {
        FOR_EACH(successor, block->successors) {
            if (successor->order <= block->order)
                has_grown |= extend_over_loop(in_slots, survey->block_starts[successor->order],
                                              survey->block_ends[block->order]);
        }
    }
    return has_grown;
}

static int compare_starts(const void *one, const void *other) {
    const Lifetime *first = *(Lifetime *const *)one, *second = *(Lifetime *const *)other;
    return first->start != second->start ? (first->start < second->start ? -1 : 1)
                                         : (first < second ? -1 : 1);
}

/* A node reads all its inputs before its value is stored, so one may take the slot of another that ends
 * there. */
static void share_slots(IrGraph *graph, Lifetime **in_slots) {
    const Lifetime **occupants = NULL;
    FOR_EACH(lifetime, in_slots) {
        ptrdiff_t slot = 0;
        while (slot < arrlen(occupants) &&
               (occupants[slot]->end > lifetime->start || occupants[slot]->start == lifetime->start))
            slot++;
        if (slot == arrlen(occupants))
            arrput(occupants, NULL);
        occupants[slot] = lifetime;
        lifetime->value->slot = (uint32_t)slot + 1;
    }
    graph->slot_count = (uint32_t)arrlen(occupants);
    arrfree(occupants);
}

void assign_frame_slots(IrGraph *graph) {
    Survey survey = {
        .graph = graph,
        .lifetimes = ARENA_NEW(&graph->arena, Lifetime, graph->node_count),
        .block_starts = ARENA_NEW(&graph->arena, uint32_t, arrlen(graph->blocks)),
        .block_ends = ARENA_NEW(&graph->arena, uint32_t, arrlen(graph->blocks)),
    };
    FOR_EACH(block, graph->blocks) {
        survey.block_starts[block->order] = survey.time + 1;
        FOR_EACH(node, block->nodes)
            survey_node(&survey, node);
        /* One tick past the jump, so that a value which is live around a loop meets the phis written there.
         */
        survey.block_ends[block->order] = ++survey.time;
    }
    Lifetime **in_slots = NULL;
    for (uint32_t id = 0; id < graph->node_count; id++) {
        if (survey.lifetimes[id].needs_slot)
            arrput(in_slots, &survey.lifetimes[id]);
    }
    if (!in_slots)
        return;
    while (extend_over_loops(&survey, in_slots)) {
    }
    qsort(in_slots, arrlenu(in_slots), sizeof *in_slots, compare_starts);
    share_slots(graph, in_slots);
    arrfree(in_slots);
}
