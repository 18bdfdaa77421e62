/* Lists, for each state, the values that LLVM must keep in a register or on the stack at that point: those
 * that deoptimization needs and, at a safepoint, every other live reference. LLVM would otherwise be free to
 * keep only something derived from one, in which the collector would not recognize it.
 * Also numbers the objects of the constant table. */
#include "compiler/passes/passes.h"

#include <string.h>

typedef struct Liveness {
    IrGraph *graph;
    IrNode **references; /* By bit. */
    uint32_t *bit_of;    /* By node id, counted from 1. */
    size_t words;
    uint64_t *live_in; /* By block order. */
    uint64_t *live;
    IrState *state;        /* The one being filled in. */
    IrState **recorded_in; /* By node id. */
} Liveness;

static void number_references(Liveness *liveness, IrNode **nodes) {
    FOR_EACH(node, nodes) {
        if (node->type == TYPE_REFERENCE) {
            arrput(liveness->references, node);
            liveness->bit_of[node->id] = (uint32_t)arrlen(liveness->references);
        }
    }
}

static void set_live(const Liveness *liveness, const IrNode *node, bool is_live) {
    uint32_t bit = liveness->bit_of[node->id];
    if (bit-- == 0)
        return;
    liveness->live[bit / 64] &= ~(1ull << bit % 64);
    liveness->live[bit / 64] |= (uint64_t)is_live << bit % 64;
}

static void use(IrNode *value, void *context) {
    Liveness *liveness = context;
    set_live(liveness, value, true);
    IrSymbol *symbol = ir_as_symbol(value);
    if (symbol && symbol->kind == SYMBOL_OBJECT && !symbol->object.table_index)
        symbol->object.table_index = (int)++liveness->graph->table_size;
}

static void record(IrNode *value, void *context) {
    Liveness *liveness = context;
    if (!ir_is(value, IR_FLOATS) && value->op != IR_VIRTUAL &&
        liveness->recorded_in[value->id] != liveness->state) {
        liveness->recorded_in[value->id] = liveness->state;
        arrput(liveness->state->recorded, value);
    }
}

static void record_at(Liveness *liveness, const IrNode *node) {
    if (node->state->recorded)
        return;
    liveness->state = node->state;
    ir_state_for_each_value(node->state, record, liveness);
    for (size_t word = 0; ir_is(node, IR_STOPS) && word < liveness->words; word++) {
        for (uint64_t bits = liveness->live[word]; bits; bits &= bits - 1)
            record(liveness->references[word * 64 + (size_t)__builtin_ctzll(bits)], liveness);
    }
}

/* Walks back through a block. Returns whether more is live at its start than was known. */
static bool visit_block(Liveness *liveness, const IrBlock *block, bool records) {
    size_t bytes = liveness->words * sizeof(uint64_t);
    memset(liveness->live, 0, bytes);
    FOR_EACH(successor, block->successors) {
        for (size_t word = 0; word < liveness->words; word++)
            liveness->live[word] |= liveness->live_in[successor->order * liveness->words + word];
        FOR_EACH(phi, successor->phis)
            use(phi->inputs[ir_predecessor_index(successor, block)], liveness);
    }
    for (ptrdiff_t i = arrlen(block->nodes); i-- > 0;) {
        const IrNode *node = block->nodes[i];
        set_live(liveness, node, false);
        if (records && node->state)
            record_at(liveness, node);
        for (uint32_t k = 0; k < node->input_count; k++)
            use(node->inputs[k], liveness);
        ir_state_for_each_value(node->state, use, liveness);
    }
    FOR_EACH(phi, block->phis)
        set_live(liveness, phi, false);
    uint64_t *live_in = liveness->live_in + block->order * liveness->words;
    bool changed = memcmp(live_in, liveness->live, bytes) != 0;
    memcpy(live_in, liveness->live, bytes);
    return changed;
}

static bool visit_all(Liveness *liveness, bool records) {
    bool changed = false;
    for (ptrdiff_t i = arrlen(liveness->graph->blocks); i-- > 0;)
        changed |= visit_block(liveness, liveness->graph->blocks[i], records);
    return changed;
}

void record_values(IrGraph *graph) {
    Liveness liveness = {
        .graph = graph,
        .bit_of = ARENA_NEW(&graph->arena, uint32_t, graph->node_count),
        .recorded_in = ARENA_NEW(&graph->arena, IrState *, graph->node_count),
    };
    FOR_EACH(block, graph->blocks) {
        number_references(&liveness, block->phis);
        number_references(&liveness, block->nodes);
    }
    liveness.words = arrlenu(liveness.references) / 64 + 1;
    liveness.live = ARENA_NEW(&graph->arena, uint64_t, liveness.words);
    liveness.live_in = ARENA_NEW(&graph->arena, uint64_t, liveness.words *arrlenu(graph->blocks));
    while (visit_all(&liveness, false)) {
    }
    visit_all(&liveness, true);
    arrfree(liveness.references);
}
