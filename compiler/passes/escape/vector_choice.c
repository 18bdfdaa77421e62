/* Which boxes of vectors, and which phis of them, can go. All are taken to, until something objects. */
#include "compiler/passes/escape/vectors.h"

static IrSymbol *class_of(const Boxed *boxed) {
    return boxed->model->inputs[0]->symbol;
}

static bool spread_models(const Boxes *boxes) {
    bool has_spread = false;
    FOR_EACH(block, boxes->graph->blocks) {
        FOR_EACH(phi, block->phis) {
            Boxed *boxed = &boxes->by_id[phi->id];
            for (uint32_t i = 0; !boxed->model && i < phi->input_count; i++) {
                boxed->model = boxes->by_id[phi->inputs[i]->id].model;
                has_spread |= boxed->model != NULL;
            }
        }
        FOR_EACH(node, block->nodes) {
            if (node->op == IR_VECTOR_BOX && !boxes->by_id[node->id].model) {
                boxes->by_id[node->id].model = node;
                has_spread = true;
            }
        }
    }
    return has_spread;
}

bool needs_only_lanes(const Boxes *boxes, const IrNode *node, const IrNode *input) {
    switch (node->op) {
    case IR_VECTOR_UNBOX: return node->type == as_removed(boxes, input)->model->inputs[BOXED_VALUE]->type;
    case IR_EQUAL: return ir_is_constant(node->inputs[0], 0) || ir_is_constant(node->inputs[1], 0);
    case IR_INSTANCE_OF: return ir_as_symbol(node->inputs[1]) != NULL;
    default: return node->op == IR_CLASS_OF || node->op == IR_KEEP_ALIVE;
    }
}

static bool is_surely_of(const IrNode *node, const IrSymbol *class) {
    return node->facts.non_null && node->facts.class == class &&
           (node->facts.is_exact || class->class.facts.is_leaf);
}

static bool has_known_class(const Boxes *boxes, const IrNode *phi, uint32_t index) {
    const IrSymbol *class = class_of(as_removed(boxes, phi));
    return is_surely_of(phi, class) || is_surely_of(phi->inputs[index], class);
}

const IrLoop *loop_that_tests(const Boxes *boxes, const IrNode *phi, uint32_t index) {
    const IrNode *input = phi->inputs[index];
    if (index > 0 || has_known_class(boxes, phi, index) || ir_is(input, IR_FLOATS) ||
        boxes->graph->hoisting == HOIST_NONE || phi->block->nodes[0]->op != IR_POLL)
        return NULL;
    FOR_EACH(loop, boxes->loops) {
        if (loop->header == phi->block)
            return loop;
    }
    return NULL;
}

static bool can_merge_lanes(const Boxes *boxes, const IrNode *phi) {
    for (uint32_t i = 0; i < phi->input_count; i++) {
        const Boxed *input = as_removed(boxes, phi->inputs[i]);
        if (input ? class_of(input) != class_of(as_removed(boxes, phi))
                  : !has_known_class(boxes, phi, i) && !loop_that_tests(boxes, phi, i))
            return false;
    }
    return true;
}

/* A loop's own phi is spared that, since it would then be boxed on each pass through its own loop. */
static bool would_be_made_in_each_pass(const Boxes *boxes, const IrNode *value, const IrNode *user) {
    FOR_EACH(loop, boxes->loops) {
        if (loop_contains(loop, user->block) && loop_is_invariant(loop, value))
            return !(value->hints & IR_LOOP_PHI);
    }
    return false;
}

/* For a node that needs the value as an object. Returns whether that is news. */
static bool keep_unless_made_at(const Boxes *boxes, const IrNode *value, const IrNode *user) {
    Boxed *boxed = as_removed(boxes, value);
    if (!boxed)
        return false;
    boxed->stays = !user->restart || user->op == IR_MONITOR_ENTER || user->op == IR_MONITOR_EXIT ||
                   would_be_made_in_each_pass(boxes, value, user);
    return boxed->stays;
}

static bool keep_for_phi(const Boxes *boxes, const IrNode *phi) {
    Boxed *boxed = as_removed(boxes, phi);
    if (boxed)
        return boxed->stays = !can_merge_lanes(boxes, phi);
    bool has_kept = false;
    for (uint32_t i = 0; i < phi->input_count; i++)
        has_kept |= keep_unless_made_at(boxes, phi->inputs[i], ir_last_node(phi->block->predecessors[i]));
    return has_kept;
}

static bool keep_what_is_needed(const Boxes *boxes) {
    bool has_kept = false;
    FOR_EACH(block, boxes->graph->blocks) {
        FOR_EACH(phi, block->phis)
            has_kept |= keep_for_phi(boxes, phi);
        FOR_EACH(node, block->nodes) {
            for (uint32_t i = 0; i < node->input_count; i++) {
                if (as_removed(boxes, node->inputs[i]) && !needs_only_lanes(boxes, node, node->inputs[i]))
                    has_kept |= keep_unless_made_at(boxes, node->inputs[i], node);
            }
        }
    }
    return has_kept;
}

void choose_boxes(const Boxes *boxes) {
    while (spread_models(boxes)) {
    }
    while (keep_what_is_needed(boxes)) {
    }
}
