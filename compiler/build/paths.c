/* Emitting along the present path, and splitting and merging paths. */
#include "compiler/build/builder.h"

/* Filling in an object that was allocated after the checkpoint leaves nothing that a repeat could see. */
static bool is_repeatable(const Builder *builder, const IrNode *node) {
    if (!ir_is(node, IR_WRITES))
        return true;
    if (node->op != IR_STORE_FIELD && node->op != IR_STORE_ELEMENT)
        return false;
    const IrNode *object = node->inputs[0];
    return (object->op == IR_NEW || object->op == IR_NEW_ARRAY) &&
           object->state->id > builder->checkpoint->id;
}

static bool passes_on_reference(const IrNode *node) {
    for (uint32_t i = ir_first_passed_input(node); i < node->input_count; i++) {
        if (node->inputs[i]->type == TYPE_REFERENCE && !ir_is(node->inputs[i], IR_FLOATS))
            return true;
    }
    return false;
}

IrNode *build(Builder *builder, IrNode *node) {
    builder->has_allocated |= ir_is_allocation(node);
    if (ir_is(node, IR_WRITES)) {
        node->restart = passes_on_reference(node) ? builder->restart : NULL;
        builder->restart = NULL;
    }
    if (builder->checkpoint && !is_repeatable(builder, node))
        builder->checkpoint = NULL;
    return emit(&builder->emitter, node);
}

void end_path(Builder *builder, IrNode *last) {
    last->restart = passes_on_reference(last) ? builder->restart : NULL;
    ir_append(builder->emitter.block, last);
    builder->is_reachable = false;
}

Edge start_successor(Builder *builder, IrBlock *from, double weight) {
    IrBlock *block = ir_new_block(builder->graph);
    ir_add_edge(from, block, (float)weight);
    emitter_start(&builder->emitter, block);
    return (Edge){.block = block, .checkpoint = builder->checkpoint, .restart = builder->restart};
}

Edge split_path(Builder *builder, IrNode *condition, double holds_weight, double fails_weight) {
    IrBlock *from = builder->emitter.block;
    bool is_negated = condition->op == IR_NOT;
    end_path(builder,
             IR_NODE(builder->graph, IR_BRANCH, TYPE_VOID, is_negated ? condition->inputs[0] : condition));
    Edge if_true = start_successor(builder, from, is_negated ? fails_weight : holds_weight);
    Edge if_false = start_successor(builder, from, is_negated ? holds_weight : fails_weight);
    resume_path(builder, is_negated ? if_false : if_true);
    return is_negated ? if_true : if_false;
}

Edge suspend_path(Builder *builder, IrNode *const *values, size_t count) {
    Edge edge = {builder->emitter.block, ARENA_NEW(&builder->graph->arena, IrNode *, count),
                 builder->checkpoint, builder->restart};
    for (size_t i = 0; i < count; i++)
        edge.values[i] = values[i];
    builder->is_reachable = false;
    return edge;
}

void resume_path(Builder *builder, Edge edge) {
    emitter_resume(&builder->emitter, edge.block);
    builder->checkpoint = edge.checkpoint;
    builder->restart = edge.restart;
    builder->is_reachable = true;
}

/* NULL if some path has no value here, or one of another type: verified code cannot read it then. */
static IrNode *merge_value(Builder *builder, IrBlock *block, const Edge *edges, size_t index) {
    IrNode *first = edges[0].values[index];
    bool all_same = true;
    for (ptrdiff_t i = 0; i < arrlen(edges); i++) {
        IrNode *value = edges[i].values[index];
        if (!value || value->type != first->type)
            return NULL;
        all_same &= value == first;
    }
    if (all_same)
        return first;
    IrNode *phi = ir_add_phi(builder->graph, block, first->type);
    for (ptrdiff_t i = 0; i < arrlen(edges); i++)
        phi->inputs[i] = edges[i].values[index];
    if (phi->type == TYPE_REFERENCE)
        phi->facts = emitter_phi_facts(&builder->emitter, phi);
    return phi;
}

static bool merges_reference(const IrBlock *block) {
    FOR_EACH(phi, block->phis) {
        if (phi->type == TYPE_REFERENCE)
            return true;
    }
    return false;
}

void merge_paths(Builder *builder, Edge *edges, IrNode **values, size_t count) {
    builder->is_reachable = false;
    if (arrlen(edges) == 0)
        return;
    Edge merged = edges[0];
    if (arrlen(edges) > 1) {
        merged.block = ir_new_block(builder->graph);
        merged.restart = NULL;
        for (ptrdiff_t i = 0; i < arrlen(edges); i++) {
            ir_goto(builder->graph, edges[i].block, merged.block);
            /* A checkpoint from before the split is as good as ever, if no path did anything since. */
            if (edges[i].checkpoint != merged.checkpoint)
                merged.checkpoint = NULL;
        }
        emitter_start(&builder->emitter, merged.block);
    }
    for (size_t i = 0; i < count; i++)
        values[i] = merge_value(builder, merged.block, edges, i);
    for (ptrdiff_t i = 0; arrlen(edges) > 1 && merges_reference(merged.block) && i < arrlen(edges); i++)
        ir_last_node(edges[i].block)->restart = edges[i].restart;
    resume_path(builder, merged);
    arrfree(edges);
}
