/* Checks in rounds, each of which relies on the ones before: the blocks and edges, then dominance, then the
 * nodes. It finds dominators by itself, since the recorded ones are inexact in an irreducible graph. */
#include "compiler/ir/verify.h"

#include "compiler/ir/attributes.h"
#include "compiler/ir/signature.h"

#include <stdarg.h>
#include <stdio.h>

enum { UNKNOWN = UINT32_MAX };

typedef struct Definition {
    const IrNode *node;
    size_t position; /* In its block: 0 for a phi, and from 1 for the rest. */
} Definition;

typedef struct Verifier {
    const IrGraph *graph;
    Definition *definitions;    /* By node id. */
    uint32_t *dominators;       /* The order of the immediate one, by order. */
    const IrNode **state_users; /* By state id. */
    const IrBlock *block;
    const IrNode *node; /* NULL while the block itself is checked. */
    char *fault;
} Verifier;

/* Returns `holds`. */
PRINTF_LIKE(3, 4) static bool require(Verifier *verifier, bool holds, const char *format, ...) {
    if (holds || verifier->fault)
        return holds;
    char reason[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    const IrNode *node = verifier->node;
    uint32_t order = verifier->block->order;
    verifier->fault =
        node ? format_text("b%u, %s %%%u: %s", order, ir_op_info[node->op].text, node->id, reason)
             : format_text("b%u: %s", order, reason);
    return false;
}

static bool is_in_graph(const IrGraph *graph, const IrBlock *block) {
    return block->order < arrlenu(graph->blocks) && graph->blocks[block->order] == block;
}

static size_t occurrences(IrBlock **blocks, const IrBlock *wanted) {
    size_t count = 0;
    FOR_EACH(block, blocks)
        count += block == wanted;
    return count;
}

static size_t successor_count(const IrNode *last) {
    switch (last->op) {
    case IR_GOTO: return 1;
    case IR_BRANCH: return 2;
    case IR_SWITCH: return last->input_count;
    default: return 0;
    }
}

static void check_successors(Verifier *verifier, const IrBlock *block) {
    size_t count = arrlenu(block->successors);
    if (!require(verifier, arrlen(block->nodes) > 0 && ir_is(ir_last_node(block), IR_ENDS),
                 "nothing ends the block"))
        return;
    require(verifier, count == successor_count(ir_last_node(block)), "wrong number of successors");
    require(verifier, count == arrlenu(block->weights), "wrong number of weights");
    for (size_t i = 0; i < count && !verifier->fault; i++) {
        const IrBlock *next = block->successors[i];
        require(verifier, is_in_graph(verifier->graph, next), "a successor is not in the graph");
        require(verifier, count == 1 || arrlen(next->predecessors) == 1, "critical edge to b%u", next->order);
        require(verifier, occurrences(next->predecessors, block) == 1, "b%u does not list it once",
                next->order);
        require(verifier, ir_last_node(block)->op == IR_GOTO || arrlen(next->phis) == 0,
                "only a goto may lead to phis");
        require(verifier, block->weights[i] > 0, "a weight is not positive");
    }
}

static void check_edges(Verifier *verifier, const IrBlock *block) {
    require(verifier, is_in_graph(verifier->graph, block), "the block is out of order");
    check_successors(verifier, block);
    bool is_entered = false;
    FOR_EACH(predecessor, block->predecessors) {
        require(verifier, is_in_graph(verifier->graph, predecessor), "a predecessor is not in the graph");
        require(verifier, occurrences(predecessor->successors, block) == 1, "b%u does not lead here once",
                predecessor->order);
        is_entered |= predecessor->order < block->order;
    }
    if (block->order == 0)
        require(verifier, arrlen(block->predecessors) == 0, "the entry has a predecessor");
    else
        require(verifier, is_entered, "no earlier block leads here");
}

static uint32_t common_dominator(const uint32_t *dominators, uint32_t one, uint32_t other) {
    while (one != other) {
        if (one > other)
            one = dominators[one];
        else
            other = dominators[other];
    }
    return one;
}

static uint32_t dominator_from_predecessors(const uint32_t *dominators, const IrBlock *block) {
    uint32_t found = UNKNOWN;
    FOR_EACH(predecessor, block->predecessors) {
        if (dominators[predecessor->order] != UNKNOWN)
            found = found == UNKNOWN ? predecessor->order
                                     : common_dominator(dominators, found, predecessor->order);
    }
    return found;
}

static void find_dominators(const IrGraph *graph, uint32_t *dominators) {
    for (ptrdiff_t i = 1; i < arrlen(graph->blocks); i++)
        dominators[i] = UNKNOWN;
    for (bool changed = true; changed;) {
        changed = false;
        for (ptrdiff_t i = 1; i < arrlen(graph->blocks); i++) {
            uint32_t found = dominator_from_predecessors(dominators, graph->blocks[i]);
            changed |= found != dominators[i];
            dominators[i] = found;
        }
    }
}

static bool dominates(const Verifier *verifier, const IrBlock *dominator, const IrBlock *block) {
    uint32_t order = block->order;
    while (order > dominator->order)
        order = verifier->dominators[order];
    return order == dominator->order;
}

static void check_loop_shape(Verifier *verifier, const IrBlock *block) {
    bool is_header = false;
    FOR_EACH(predecessor, block->predecessors)
        is_header |= predecessor->order >= block->order;
    for (ptrdiff_t i = 0; is_header && i < arrlen(block->predecessors); i++) {
        require(verifier, dominates(verifier, block, block->predecessors[i]) == (i > 0),
                "a loop must be entered from its header's first predecessor only");
    }
}

static void check_dominance(Verifier *verifier, const IrBlock *block) {
    const IrBlock *recorded = block->dominator;
    if (block->order == 0 ||
        !require(verifier, recorded && is_in_graph(verifier->graph, recorded), "no dominator"))
        return;
    require(verifier, block->dominator_depth == recorded->dominator_depth + 1, "wrong dominator depth");
    if (verifier->graph->is_irreducible) {
        require(verifier, dominates(verifier, recorded, block), "wrong dominator");
    } else {
        check_loop_shape(verifier, block);
        require(verifier, recorded->order == verifier->dominators[block->order], "wrong dominator");
    }
}

static void define(Verifier *verifier, const IrNode *node, size_t position) {
    verifier->node = node;
    require(verifier, node->block == verifier->block, "the node names another block");
    require(verifier, !node->replacement, "the node has been replaced");
    require(verifier, !ir_is(node, IR_FLOATS), "the node belongs in no block");
    require(verifier, (node->op == IR_PHI) == (position == 0), "phis and other nodes are mixed");
    require(verifier, !ir_is(node, IR_ENDS) || position == arrlenu(verifier->block->nodes),
            "nodes follow the block's end");
    if (require(verifier, node->id < verifier->graph->node_count && !verifier->definitions[node->id].node,
                "the id is not its own"))
        verifier->definitions[node->id] = (Definition){node, position};
}

static void define_nodes(Verifier *verifier, const IrBlock *block) {
    FOR_EACH(phi, block->phis)
        define(verifier, phi, 0);
    for (size_t i = 0; i < arrlenu(block->nodes); i++)
        define(verifier, block->nodes[i], i + 1);
}

/* Whether the value exists before that position in the block. */
static bool check_use(Verifier *verifier, const IrNode *value, const IrBlock *block, size_t position) {
    if (!require(verifier, value, "a value is missing"))
        return false;
    if (ir_is(value, IR_FLOATS))
        return true;
    const Definition *definition = &verifier->definitions[value->id];
    if (!require(verifier, definition->node == value, "%%%u is not in the graph", value->id))
        return false;
    bool is_available =
        value->block == block ? definition->position < position : dominates(verifier, value->block, block);
    return require(verifier, is_available, "%%%u does not dominate its use", value->id);
}

static void check_inputs(Verifier *verifier, const IrNode *node, size_t position) {
    bool is_phi = node->op == IR_PHI;
    bool count_fits = is_phi                  ? node->input_count == arrlenu(node->block->predecessors)
                      : node->op == IR_RETURN ? node->input_count <= 1
                                              : ir_takes_input_count(node->op, node->input_count);
    require(verifier, count_fits, "wrong number of inputs");
    for (uint32_t i = 0; i < node->input_count && !verifier->fault; i++) {
        const IrNode *input = node->inputs[i];
        if (check_use(verifier, input, is_phi ? node->block->predecessors[i] : node->block,
                      is_phi ? SIZE_MAX : position))
            require(verifier, type_set_has(ir_input_types(node, i), input->type), "input %u cannot be %s", i,
                    ir_type_name(input->type));
        if (node->op == IR_SWITCH && i > 0 && input)
            require(verifier, input->op == IR_CONSTANT, "a key is not a constant");
    }
}

static void check_frame(Verifier *verifier, const IrState *state, size_t position) {
    require(verifier, state->method, "a state has no method");
    for (uint32_t i = 0; i < state->count; i++) {
        const IrNode *value = state->values[i];
        require(verifier,
                i == 0 || state->registers[i - 1] < state->registers[i] ||
                    place_kind(state->registers[i]) != PLACE_REGISTER,
                "a state's registers are out of order");
        if (check_use(verifier, value, verifier->block, position))
            require(verifier,
                    value->type >= TYPE_INT &&
                        type_is_vector(value->type) == (place_kind(state->registers[i]) == PLACE_LANES),
                    "a register cannot hold %s", ir_type_name(value->type));
    }
}

static void check_state(Verifier *verifier, const IrNode *node, size_t position) {
    if (!node->state) {
        require(verifier, !ir_is(node, IR_STOPS | IR_EXITS), "the node needs a state");
        return;
    }
    require(verifier, ir_is(node, IR_STOPS | IR_EXITS), "the node takes no state");
    const IrNode *other = verifier->state_users[node->state->id];
    require(verifier, !other || (ir_is(other, IR_EXITS) && ir_is(node, IR_EXITS)),
            "only exits may share a state");
    verifier->state_users[node->state->id] = node;
    for (const IrState *state = node->state; state; state = state->caller)
        check_frame(verifier, state, position);
    FOR_EACH(value, node->state->recorded)
        check_use(verifier, value, node->block, position);
}

static void check_lanewise(Verifier *verifier, const IrNode *node) {
    JavaType types[node->input_count];
    for (uint32_t i = 0; i < node->input_count; i++)
        types[i] = node->inputs[i]->type;
    require(verifier, lane_op_takes((LaneOp)node->number, node->type, types, node->input_count),
            "the inputs do not suit what it does");
}

/* The inputs after the place are what is stored, the indices and the mask; see ops.h. */
static void check_vector_access(Verifier *verifier, const IrNode *node) {
    uint32_t next = 2;
    JavaType type = ir_is(node, IR_WRITES) ? node->inputs[next++]->type : node->type;
    if (node->op == IR_GATHER || node->op == IR_SCATTER)
        require(verifier, node->inputs[next++]->type == with_lanes_of(TYPE_INT, type),
                "each lane needs an int for its index");
    if (next < node->input_count)
        require(verifier, node->inputs[next++]->type == mask_type(type), "the mask does not suit the lanes");
    require(verifier, next == node->input_count, "wrong number of inputs");
}

static void check_vector_shapes(Verifier *verifier, const IrNode *node) {
    if (node->op == IR_LANEWISE)
        check_lanewise(verifier, node);
    else if (node->op == IR_REDUCE)
        require(verifier, lane_op_reduces((LaneOp)node->number, node->inputs[0]->type),
                "it cannot reduce these lanes");
    else if (node->op >= IR_VECTOR_LOAD && node->op <= IR_SCATTER)
        check_vector_access(verifier, node);
}

static void check_node(Verifier *verifier, const IrNode *node) {
    size_t position = verifier->definitions[node->id].position;
    verifier->node = node;
    require(verifier, type_set_has(ir_result_types(node), node->type), "the result cannot be %s",
            ir_type_name(node->type));
    require(verifier, node->op != IR_ARGUMENT || node->block->order == 0, "an argument is outside the entry");
    check_inputs(verifier, node, position);
    if (!verifier->fault)
        check_vector_shapes(verifier, node);
    check_state(verifier, node, position);
}

static void check_nodes(Verifier *verifier, const IrBlock *block) {
    FOR_EACH(phi, block->phis)
        check_node(verifier, phi);
    FOR_EACH(node, block->nodes)
        check_node(verifier, node);
}

static void for_each_block(Verifier *verifier, void (*check)(Verifier *verifier, const IrBlock *block)) {
    FOR_EACH(block, verifier->graph->blocks) {
        if (verifier->fault)
            return;
        verifier->block = block;
        verifier->node = NULL;
        check(verifier, block);
    }
}

char *ir_verify(const IrGraph *graph) {
    Arena arena = {0};
    Verifier verifier = {
        .graph = graph,
        .definitions = ARENA_NEW(&arena, Definition, graph->node_count),
        .dominators = ARENA_NEW(&arena, uint32_t, arrlen(graph->blocks)),
        .state_users = ARENA_NEW(&arena, const IrNode *, arrlen(graph->states)),
    };
    for_each_block(&verifier, check_edges);
    if (!verifier.fault)
        find_dominators(graph, verifier.dominators);
    for_each_block(&verifier, check_dominance);
    for_each_block(&verifier, define_nodes);
    for_each_block(&verifier, check_nodes);
    arena_free(&arena);
    return verifier.fault;
}
