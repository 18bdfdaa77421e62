#include "compiler/ir/graph.h"

#include <string.h>

#define AS_INFO(id, ...) [IR_##id] = {__VA_ARGS__},
const IrOpInfo ir_op_info[IR_OP_COUNT] = {IR_OPS(AS_INFO)};

typedef struct ConstantKey {
    int64_t type, bits;
} ConstantKey;

typedef struct IrConstant {
    ConstantKey key;
    IrNode *value;
} IrConstant;

void ir_free(IrGraph *graph) {
    FOR_EACH(block, graph->all_blocks) {
        arrfree(block->phis);
        arrfree(block->nodes);
        arrfree(block->predecessors);
        arrfree(block->successors);
        arrfree(block->weights);
    }
    FOR_EACH(state, graph->states)
        arrfree(state->recorded);
    arrfree(graph->all_blocks);
    arrfree(graph->blocks);
    arrfree(graph->symbols);
    arrfree(graph->states);
    arrfree(graph->site_states);
    arrfree(graph->origins);
    arrfree(graph->decisions);
    hmfree(graph->constants);
    arena_free(&graph->arena);
}

uint32_t ir_weight(const IrGraph *graph) {
    size_t weight = 0;
    FOR_EACH(block, graph->blocks)
        weight += arrlenu(block->nodes);
    return (uint32_t)weight;
}

IrBlock *ir_new_block(IrGraph *graph) {
    IrBlock *block = ARENA_NEW(&graph->arena, IrBlock, 1);
    block->id = (uint32_t)arrlen(graph->all_blocks);
    arrput(graph->all_blocks, block);
    return block;
}

IrSymbol *ir_new_symbol(IrGraph *graph, int kind, const char *name) {
    IrSymbol *symbol = ARENA_NEW(&graph->arena, IrSymbol, 1);
    symbol->kind = kind;
    symbol->name = name;
    symbol->index = (uint32_t)arrlen(graph->symbols);
    arrput(graph->symbols, symbol);
    return symbol;
}

IrState *ir_new_state(IrGraph *graph, IrState *caller, IrSymbol *method, uint32_t position, uint32_t count) {
    IrState *state = ARENA_NEW(&graph->arena, IrState, 1);
    *state = (IrState){
        .caller = caller,
        .method = method,
        .position = position,
        .count = count,
        .registers = ARENA_NEW(&graph->arena, uint32_t, count),
        .values = ARENA_NEW(&graph->arena, IrNode *, count),
        .id = (uint32_t)arrlen(graph->states),
    };
    arrput(graph->states, state);
    return state;
}

IrState *ir_copy_state(IrGraph *graph, const IrState *state) {
    return ir_extend_state(graph, state, 0);
}

IrState *ir_extend_state(IrGraph *graph, const IrState *state, uint32_t more) {
    IrState *copy = ir_new_state(graph, state->caller, state->method, state->position, state->count + more);
    for (uint32_t i = 0; i < state->count; i++) {
        copy->registers[i] = state->registers[i];
        copy->values[i] = state->values[i];
    }
    copy->resumes_after = state->resumes_after;
    copy->on_exception = state->on_exception;
    copy->is_hoisted = state->is_hoisted;
    return copy;
}

IrNode *ir_new_node(IrGraph *graph, IrOp op, JavaType type, size_t input_count, IrNode *const *inputs) {
    IrNode *node = arena_alloc(&graph->arena, sizeof *node + input_count * sizeof(IrNode *));
    node->op = op;
    node->type = type;
    node->origin = graph->present_origin;
    node->id = graph->node_count++;
    node->input_count = (uint32_t)input_count;
    node->inputs = (IrNode **)(node + 1);
    for (size_t i = 0; inputs && i < input_count; i++)
        node->inputs[i] = inputs[i];
    return node;
}

void ir_append(IrBlock *block, IrNode *node) {
    node->block = block;
    arrput(block->nodes, node);
}

void ir_add_input(IrGraph *graph, IrNode *node, IrNode *input) {
    IrNode **inputs = ARENA_NEW(&graph->arena, IrNode *, node->input_count + 1);
    memcpy(inputs, node->inputs, node->input_count * sizeof *inputs);
    inputs[node->input_count++] = input;
    node->inputs = inputs;
}

IrNode *ir_add_phi(IrGraph *graph, IrBlock *block, JavaType type) {
    IrNode *phi = ir_new_node(graph, IR_PHI, type, arrlenu(block->predecessors), NULL);
    phi->block = block;
    arrput(block->phis, phi);
    return phi;
}

IrNode *ir_constant(IrGraph *graph, JavaType type, int64_t bits) {
    ConstantKey key = {type, type == TYPE_INT ? (int32_t)bits : type == TYPE_FLOAT ? (uint32_t)bits : bits};
    IrNode *node = hmget(graph->constants, key);
    if (!node) {
        node = ir_new_node(graph, IR_CONSTANT, type, 0, NULL);
        node->number = key.bits;
        hmput(graph->constants, key, node);
    }
    return node;
}

IrNode *ir_symbol_node(IrGraph *graph, IrSymbol *symbol) {
    if (!symbol->node) {
        bool is_object = symbol->kind == SYMBOL_OBJECT;
        symbol->node = ir_new_node(graph, IR_SYMBOL, is_object ? TYPE_REFERENCE : TYPE_INT, 0, NULL);
        symbol->node->symbol = symbol;
        if (is_object)
            symbol->node->facts = (RefFacts){symbol->object.class, .is_exact = true, .non_null = true};
    }
    return symbol->node;
}

void ir_add_edge(IrBlock *from, IrBlock *to, float weight) {
    arrput(from->successors, to);
    arrput(from->weights, weight);
    arrput(to->predecessors, from);
}

void ir_goto(IrGraph *graph, IrBlock *from, IrBlock *to) {
    ir_append(from, ir_new_node(graph, IR_GOTO, TYPE_VOID, 0, NULL));
    ir_add_edge(from, to, 1);
}

size_t ir_predecessor_index(const IrBlock *block, const IrBlock *predecessor) {
    size_t index = 0;
    while (block->predecessors[index] != predecessor)
        index++;
    return index;
}

void ir_remove_predecessor(IrBlock *block, const IrBlock *predecessor) {
    size_t index = ir_predecessor_index(block, predecessor);
    arrdel(block->predecessors, index);
    FOR_EACH(phi, block->phis) {
        phi->input_count--;
        memmove(phi->inputs + index, phi->inputs + index + 1, (phi->input_count - index) * sizeof(IrNode *));
    }
}

static void resolve_all(IrNode **values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        values[i] = ir_resolved(values[i]);
}

void ir_keep_nodes(IrNode **nodes, bool (*keeps)(const IrNode *node, void *context), void *context) {
    size_t kept = 0;
    FOR_EACH(node, nodes) {
        if (keeps(node, context))
            nodes[kept++] = node;
    }
    if (nodes)
        stbds_header(nodes)->length = kept;
}

static void resolve_state(const IrGraph *graph, IrState *state) {
    for (; state && state->visit != graph->visit; state = state->caller) {
        state->visit = graph->visit;
        resolve_all(state->values, state->count);
    }
}

static bool resolve_unless_replaced(const IrNode *node, void *graph) {
    if (node->replacement)
        return false;
    resolve_all(node->inputs, node->input_count);
    resolve_state(graph, node->state);
    resolve_state(graph, node->restart);
    return true;
}

void ir_apply_replacements(IrGraph *graph) {
    graph->visit++;
    FOR_EACH(block, graph->blocks) {
        ir_keep_nodes(block->phis, resolve_unless_replaced, graph);
        ir_keep_nodes(block->nodes, resolve_unless_replaced, graph);
    }
}

void ir_state_for_each_value(const IrState *state, void (*visit)(IrNode *value, void *context),
                             void *context) {
    for (; state; state = state->caller) {
        for (uint32_t i = 0; i < state->count; i++)
            visit(state->values[i], context);
    }
}
