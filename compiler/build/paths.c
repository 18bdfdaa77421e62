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
    IrNode *value = emit(&builder->emitter, node);
    /* Most of a method handle's code is written to fold away, and then costs LLVM nothing. */
    builder->excused_nodes += value != node && builder->scope && builder->scope->is_in_handle;
    return value;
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

/* The block whose branch leads to both paths, if they are the only two and neither has done anything. */
static IrBlock *idle_split(const Edge *edges) {
    for (ptrdiff_t i = 0; i < arrlen(edges); i++) {
        if (edges[i].block->nodes || arrlen(edges[i].block->predecessors) != 1)
            return NULL;
    }
    if (arrlen(edges) != 2 || edges[0].block->predecessors[0] != edges[1].block->predecessors[0])
        return NULL;
    IrBlock *split = edges[0].block->predecessors[0];
    return ir_last_node(split)->op == IR_BRANCH ? split : NULL;
}

static bool are_one_and_zero(const IrNode *one, const IrNode *zero) {
    return one->type == TYPE_INT && zero->type == TYPE_INT && ir_is_constant(one, 1) &&
           ir_is_constant(zero, 0);
}

/* Bytecode turns a condition into a boolean with a branch. Taking that back lets whoever tests the boolean
 * test the condition itself, and learn from it. */
static bool take_back_branch(Builder *builder, const Edge *edges, IrNode **values, size_t count) {
    IrBlock *split = idle_split(edges);
    if (!split)
        return false;
    bool first_is_true = split->successors[0] == edges[0].block;
    IrNode **if_true = edges[!first_is_true].values, **if_false = edges[first_is_true].values;
    for (size_t i = 0; i < count; i++) {
        if (if_true[i] && if_false[i] && if_true[i] != if_false[i] &&
            !are_one_and_zero(if_true[i], if_false[i]) && !are_one_and_zero(if_false[i], if_true[i]))
            return false;
    }
    IrNode *condition = arrpop(split->nodes)->inputs[0];
    arrfree(split->successors);
    arrfree(split->weights);
    IrState *checkpoint = edges[0].checkpoint == edges[1].checkpoint ? edges[0].checkpoint : NULL;
    resume_path(builder, (Edge){split, .checkpoint = checkpoint});
    for (size_t i = 0; i < count; i++) {
        values[i] = if_false[i] ? if_true[i] : NULL;
        if (values[i] && if_true[i] != if_false[i]) {
            IrNode *truth = if_true[i]->number ? condition : emit_not(&builder->emitter, condition);
            values[i] = emit_convert(&builder->emitter, truth, TYPE_INT);
        }
    }
    return true;
}

void merge_paths(Builder *builder, Edge *edges, IrNode **values, size_t count) {
    builder->is_reachable = false;
    if (arrlen(edges) == 0)
        return;
    if (take_back_branch(builder, edges, values, count)) {
        arrfree(edges);
        return;
    }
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
