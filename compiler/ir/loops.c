#include "compiler/ir/loops.h"

bool block_has_back_edge(const IrBlock *block) {
    FOR_EACH(predecessor, block->predecessors) {
        if (predecessor->order >= block->order)
            return true;
    }
    return false;
}

bool loop_contains(const IrLoop *loop, const IrBlock *block) {
    return block->order >= loop->header->order && block->order <= arrlast(loop->blocks)->order &&
           loop->has_block[block->order - loop->header->order];
}

static void mark_body(const IrGraph *graph, IrLoop *loop) {
    uint32_t first = loop->header->order;
    IrBlock **work = NULL;
    loop->has_block[0] = true;
    for (ptrdiff_t i = 1; i < arrlen(loop->header->predecessors); i++)
        arrput(work, loop->header->predecessors[i]);
    while (arrlen(work) > 0) {
        IrBlock *block = arrpop(work);
        if (loop->has_block[block->order - first])
            continue;
        loop->has_block[block->order - first] = true;
        FOR_EACH(predecessor, block->predecessors)
            arrput(work, predecessor);
    }
    arrfree(work);
}

static IrLoop *loop_at(IrGraph *graph, IrBlock *header) {
    size_t later_blocks = arrlenu(graph->blocks) - header->order;
    IrLoop *loop = ARENA_NEW(&graph->arena, IrLoop, 1);
    *loop = (IrLoop){
        .header = header,
        .preheader = header->predecessors[0],
        .has_block = ARENA_NEW(&graph->arena, bool, later_blocks),
    };
    mark_body(graph, loop);
    for (size_t i = 0; i < later_blocks; i++) {
        IrBlock *block = graph->blocks[header->order + i];
        if (!loop->has_block[i])
            continue;
        arrput(loop->blocks, block);
        FOR_EACH(node, block->nodes)
            loop->written |= ir_aliases_written(node);
    }
    return loop;
}

IrLoop **loops_find(IrGraph *graph) {
    IrLoop **loops = NULL;
    for (ptrdiff_t i = graph->is_irreducible ? 0 : arrlen(graph->blocks); i-- > 0;) {
        if (block_has_back_edge(graph->blocks[i]))
            arrput(loops, loop_at(graph, graph->blocks[i]));
    }
    return loops;
}

void loops_free(IrLoop **loops) {
    FOR_EACH(loop, loops)
        arrfree(loop->blocks);
    arrfree(loops);
}

bool loop_always_runs(const IrLoop *loop, const IrBlock *block) {
    for (ptrdiff_t i = 1; i < arrlen(loop->header->predecessors); i++) {
        if (!ir_dominates(block, loop->header->predecessors[i]))
            return false;
    }
    return true;
}

float *loop_frequencies(IrGraph *graph, const IrLoop *loop) {
    uint32_t first = loop->header->order;
    float *frequencies = ARENA_NEW(&graph->arena, float, arrlast(loop->blocks)->order - first + 1);
    frequencies[0] = 1;
    FOR_EACH(block, loop->blocks) {
        float total = 0;
        for (ptrdiff_t i = 0; i < arrlen(block->weights); i++)
            total += block->weights[i];
        if (block != loop->header && loop_always_runs(loop, block))
            frequencies[block->order - first] = 1;
        for (ptrdiff_t i = 0; i < arrlen(block->successors); i++) {
            const IrBlock *next = block->successors[i];
            if (next->order > block->order && loop_contains(loop, next))
                frequencies[next->order - first] +=
                    frequencies[block->order - first] * block->weights[i] / total;
        }
    }
    return frequencies;
}

void loop_take_state_back(const IrLoop *loop, IrState *state, size_t predecessor) {
    for (uint32_t i = 0; i < state->count; i++) {
        if (state->values[i]->op == IR_PHI && state->values[i]->block == loop->header)
            state->values[i] = state->values[i]->inputs[predecessor];
    }
}

IrState *loop_entry_state(IrGraph *graph, const IrLoop *loop) {
    const IrNode *poll = loop->header->nodes[0];
    if (poll->op != IR_POLL)
        return NULL;
    IrState *state = ir_copy_state(graph, poll->state);
    state->is_hoisted = true;
    loop_take_state_back(loop, state, 0);
    return state;
}

void loop_guard_entry(IrGraph *graph, const IrLoop *loop, IrState *entry_state, IrNode *condition) {
    IrNode *guard = block_insert(loop->preheader, IR_NODE(graph, IR_GUARD, TYPE_VOID, condition));
    guard->number = true;
    guard->exit_reason = EXIT_FOR_RANGE;
    guard->state = entry_state;
}

IrNode *block_insert(IrBlock *block, IrNode *node) {
    IrNode *last = arrpop(block->nodes);
    ir_append(block, node);
    arrput(block->nodes, last);
    return node;
}

IrNode *block_insert_conversion(IrGraph *graph, IrBlock *block, IrNode *value, JavaType type) {
    if (value->type == type)
        return value;
    IrNode *conversion = IR_NODE(graph, IR_CONVERT, type, value);
    conversion->narrow_type = type;
    return block_insert(block, conversion);
}

void block_swap_successors(IrBlock *block) {
    IrBlock *first = block->successors[0];
    float first_weight = block->weights[0];
    block->successors[0] = block->successors[1];
    block->weights[0] = block->weights[1];
    block->successors[1] = first;
    block->weights[1] = first_weight;
}

static bool is_counter(const IrLoop *loop, const IrNode *phi) {
    if (phi->op != IR_PHI || phi->block != loop->header || (phi->type != TYPE_INT && phi->type != TYPE_LONG))
        return false;
    const IrNode *next = phi->inputs[1];
    for (uint32_t i = 2; i < phi->input_count; i++) {
        if (phi->inputs[i] != next)
            return false;
    }
    return next->op == IR_ADD && next->inputs[0] == phi && next->inputs[1]->op == IR_CONSTANT &&
           next->inputs[1]->number == (int32_t)next->inputs[1]->number;
}

IrNode *loop_counter_of(const IrLoop *loop, IrNode *value) {
    if (is_counter(loop, value))
        return value;
    bool is_next =
        value->op == IR_ADD && is_counter(loop, value->inputs[0]) && value->inputs[0]->inputs[1] == value;
    return is_next ? value->inputs[0] : NULL;
}

IrBlock *loop_block_after_test(const IrLoop *loop, const IrBlock *block) {
    if (ir_last_node(block)->op != IR_BRANCH)
        return NULL;
    bool stays_if_true = loop_contains(loop, block->successors[0]);
    if (stays_if_true == loop_contains(loop, block->successors[1]) || !loop_always_runs(loop, block))
        return NULL;
    return block->successors[!stays_if_true];
}

bool loop_only_repeats(const IrLoop *loop, const IrBlock *block) {
    return arrlen(loop->header->predecessors) == 2 && loop->header->predecessors[1] == block &&
           arrlen(block->nodes) == 1 && arrlen(block->phis) == 0;
}

static bool is_counting_test(const IrLoop *loop, IrBlock *block, CountedLoop *counted) {
    IrBlock *body = loop_block_after_test(loop, block);
    if (!body || ir_last_node(block)->inputs[0]->op != IR_LESS)
        return false;
    bool stays_if_less = body == block->successors[0];
    IrNode **operands = ir_last_node(block)->inputs[0]->inputs;
    bool counter_is_left = loop_counter_of(loop, operands[0]);
    IrNode *tested = operands[!counter_is_left], *bound = operands[counter_is_left];
    IrNode *counter = loop_counter_of(loop, tested);
    if (!counter || !loop_is_invariant(loop, bound) || (tested != counter && !loop_only_repeats(loop, body)))
        return false;
    *counted = (CountedLoop){
        .counter = counter,
        .next = counter->inputs[1],
        .bound = bound,
        .step = (int32_t)counter->inputs[1]->inputs[1]->number,
        .is_inclusive = !stays_if_less,
        .tests_next = tested != counter,
        .test = block,
        .body = body,
    };
    bool bound_is_above = counter_is_left == stays_if_less;
    return bound_is_above ? counted->step > 0 : counted->step < 0;
}

bool loop_is_counted(const IrLoop *loop, CountedLoop *counted) {
    FOR_EACH(block, loop->blocks) {
        if (is_counting_test(loop, block, counted))
            return true;
    }
    return false;
}
