/* Replaces the chosen boxes by their lanes. States then list each as two virtual objects: itself and its
 * array.
 */
#include "compiler/passes/escape/vectors.h"
#include "compiler/passes/escape/virtual_state.h"
#include "compiler/passes/passes.h"

typedef struct Remover {
    Boxes boxes;
    IrBlock *block;
    IrNode **removed; /* An stb_ds array, as are the next three. */
    IrNode **named;   /* These are for the state that is being described. */
    uint32_t *places;
    IrNode **values;
    IrState **described; /* By state id: what that state last became. */
} Remover;

static void add_guard(IrGraph *graph, IrBlock *block, IrNode *condition, bool expected, IrState *state) {
    IrNode *guard = IR_NODE(graph, IR_GUARD, TYPE_VOID, block_insert(block, condition));
    guard->number = expected;
    guard->exit_reason = EXIT_FOR_CLASS;
    guard->state = state;
    block_insert(block, guard);
}

static void test_before_loop(IrGraph *graph, const IrLoop *loop, IrNode *object, IrNode *class) {
    IrBlock *block = loop->preheader;
    IrState *state = loop_entry_state(graph, loop);
    add_guard(graph, block, IR_NODE(graph, IR_EQUAL, TYPE_BOOLEAN, object, ir_null(graph)), false, state);
    IrNode *found = block_insert(block, IR_NODE(graph, IR_CLASS_OF, TYPE_INT, object));
    add_guard(graph, block, IR_NODE(graph, IR_EQUAL, TYPE_BOOLEAN, found, class), true, state);
}

static IrNode *incoming_lanes(const Boxes *boxes, const IrNode *phi, uint32_t index) {
    IrNode *input = phi->inputs[index];
    if (as_removed(boxes, input))
        return as_removed(boxes, input)->lanes;
    const Boxed *merged = as_removed(boxes, phi);
    const IrLoop *loop = loop_that_tests(boxes, phi, index);
    if (loop)
        test_before_loop(boxes->graph, loop, input, merged->model->inputs[0]);
    return block_insert(phi->block->predecessors[index],
                        IR_NODE(boxes->graph, IR_VECTOR_UNBOX, merged->lanes->type, input));
}

static void note_removed(Remover *remover, IrNode **nodes) {
    FOR_EACH(node, nodes) {
        if (as_removed(&remover->boxes, node))
            arrput(remover->removed, node);
    }
}

static void find_lanes(Remover *remover) {
    const Boxes *boxes = &remover->boxes;
    IrGraph *graph = boxes->graph;
    FOR_EACH(node, remover->removed) {
        Boxed *boxed = as_removed(boxes, node);
        IrNode *const *inputs = boxed->model->inputs;
        JavaType type = inputs[BOXED_VALUE]->type;
        boxed->lanes = node->op == IR_PHI ? ir_add_phi(graph, node->block, type) : inputs[BOXED_VALUE];
        boxed->lanes->hints |= node->hints & IR_LOOP_PHI;
        boxed->token = add_token(graph, 1, inputs);
        boxed->array_token = add_token(
            graph, 2, (IrNode *[]){inputs[BOX_ARRAY_CLASS], ir_int(graph, (int32_t)lane_count(type))});
    }
    FOR_EACH(node, remover->removed) {
        for (uint32_t i = 0; node->op == IR_PHI && i < node->input_count; i++)
            as_removed(boxes, node)->lanes->inputs[i] = incoming_lanes(boxes, node, i);
    }
}

/* One that has been made on every path to this point, or NULL. */
static IrNode *existing_copy(const Remover *remover, const Boxed *boxed) {
    FOR_EACH(copy, boxed->copies) {
        if (ir_dominates(copy->block, remover->block))
            return copy;
    }
    return NULL;
}

static void add_entry(Remover *remover, uint32_t place, IrNode *value) {
    arrput(remover->places, place);
    arrput(remover->values, value);
}

static void describe_value(IrNode *value, void *context) {
    Remover *remover = context;
    const Boxed *boxed = as_removed(&remover->boxes, value);
    if (!boxed)
        return;
    FOR_EACH(other, remover->named) {
        if (other == value)
            return;
    }
    arrput(remover->named, value);
    add_entry(remover, state_place(PLACE_OBJECT, 0), boxed->token);
    IrNode *copy = existing_copy(remover, boxed);
    if (copy) {
        add_entry(remover, state_place(PLACE_REAL, 0), copy);
        return;
    }
    add_entry(remover, state_place(PLACE_FIELD + TYPE_REFERENCE, VECTOR_PAYLOAD), boxed->array_token);
    add_entry(remover, state_place(PLACE_OBJECT, 0), boxed->array_token);
    add_entry(remover, state_place(PLACE_LANES, 0), boxed->lanes);
}

static IrState *describe(Remover *remover, IrState *state) {
    arrfree(remover->named);
    arrfree(remover->places);
    arrfree(remover->values);
    ir_state_for_each_value(state, describe_value, remover);
    if (!remover->named)
        return state;
    StateEntries entries = {(uint32_t)arrlen(remover->places), remover->places, remover->values};
    return state_with_entries(remover->boxes.graph, state, entries, &remover->described[state->id]);
}

static IrNode *as_object(Remover *remover, IrNode *value, const IrNode *user) {
    Boxed *boxed = as_removed(&remover->boxes, value);
    IrNode *copy = boxed ? existing_copy(remover, boxed) : value;
    if (copy)
        return copy;
    IrGraph *graph = remover->boxes.graph;
    copy = ir_new_node(graph, IR_VECTOR_BOX, TYPE_REFERENCE, boxed->model->input_count, boxed->model->inputs);
    copy->inputs[BOXED_VALUE] = boxed->lanes;
    copy->facts = boxed->model->facts;
    copy->state = ir_copy_state(graph, describe(remover, user->restart));
    copy->state->on_exception = EXCEPTION_RESTARTS;
    ir_append(remover->block, copy);
    arrput(boxed->copies, copy);
    return copy;
}

/* For a node that needs only the lanes or the class. NULL if it has no value. */
static IrNode *answer(IrGraph *graph, const IrNode *node, const Boxed *boxed) {
    IrNode *class = boxed->model->inputs[0];
    switch (node->op) {
    case IR_VECTOR_UNBOX: return boxed->lanes;
    case IR_CLASS_OF: return class;
    case IR_EQUAL: return ir_constant(graph, TYPE_BOOLEAN, false);
    case IR_INSTANCE_OF:
        return ir_constant(graph, TYPE_BOOLEAN, graph->is_subtype(class->symbol, node->inputs[1]->symbol));
    default: return NULL;
    }
}

static void box_for_phis(Remover *remover, const IrNode *jump) {
    const IrBlock *target = remover->block->successors[0];
    size_t index = ir_predecessor_index(target, remover->block);
    FOR_EACH(phi, target->phis) {
        if (!as_removed(&remover->boxes, phi))
            phi->inputs[index] = as_object(remover, phi->inputs[index], jump);
    }
}

static void visit_node(Remover *remover, IrNode *node) {
    const Boxes *boxes = &remover->boxes;
    if (as_removed(boxes, node))
        return;
    for (uint32_t i = 0; i < node->input_count; i++) {
        const Boxed *boxed = as_removed(boxes, node->inputs[i]);
        if (boxed && needs_only_lanes(boxes, node, node->inputs[i])) {
            node->replacement = answer(boxes->graph, node, boxed);
            return;
        }
        node->inputs[i] = as_object(remover, node->inputs[i], node);
    }
    if (node->op == IR_GOTO)
        box_for_phis(remover, node);
    node->state = describe(remover, node->state);
    ir_append(remover->block, node);
}

static void visit_blocks(Remover *remover) {
    IrGraph *graph = remover->boxes.graph;
    remover->described = ARENA_NEW(&graph->arena, IrState *, arrlen(graph->states));
    FOR_EACH(block, graph->blocks) {
        IrNode **nodes = block->nodes;
        block->nodes = NULL;
        remover->block = block;
        FOR_EACH(node, nodes)
            visit_node(remover, node);
        arrfree(nodes);
    }
}

void remove_vector_boxes(IrGraph *graph) {
    Remover remover = {
        {graph, loops_find(graph), ARENA_NEW(&graph->arena, Boxed, graph->node_count), graph->node_count}};
    choose_boxes(&remover.boxes);
    FOR_EACH(block, graph->blocks) {
        note_removed(&remover, block->phis);
        note_removed(&remover, block->nodes);
    }
    find_lanes(&remover);
    visit_blocks(&remover);
    FOR_EACH(node, remover.removed) {
        Boxed *boxed = as_removed(&remover.boxes, node);
        node->replacement = boxed->token;
        arrfree(boxed->copies);
    }
    remove_trivial_phis(graph);
    loops_free(remover.boxes.loops);
    arrfree(remover.removed);
    arrfree(remover.named);
    arrfree(remover.places);
    arrfree(remover.values);
}
