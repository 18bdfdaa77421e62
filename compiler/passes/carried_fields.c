#include "compiler/passes/carried_fields.h"

static bool is_same_place(const IrNode *access, const IrNode *load) {
    return (access->op == IR_LOAD_FIELD || access->op == IR_STORE_FIELD) && access->symbol == load->symbol &&
           access->inputs[0] == load->inputs[0];
}

bool can_carry_field(const IrLoop *loop, const IrNode *load) {
    if (load->op != IR_LOAD_FIELD || ir_aliases_read(load) == ALL_ALIASES || loop->written == ALL_ALIASES)
        return false;
    FOR_EACH(block, loop->blocks) {
        FOR_EACH(node, block->nodes) {
            if (node->op == IR_STORE_FIELD && node->symbol == load->symbol &&
                !(is_same_place(node, load) && ir_fits(node->inputs[1], node->narrow_type)))
                return false;
        }
    }
    return true;
}

static IrNode *load_before(IrGraph *graph, const IrLoop *loop, const IrNode *load) {
    IrNode *copy = IR_NODE(graph, IR_LOAD_FIELD, load->type, load->inputs[0]);
    copy->symbol = load->symbol;
    copy->number = load->number;
    copy->narrow_type = load->narrow_type;
    copy->origin = load->origin;
    copy->facts.class = load->facts.class;
    return block_insert(loop->preheader, copy);
}

static IrNode *add_phi(IrGraph *graph, IrBlock *block, const IrNode *load) {
    IrNode *phi = ir_add_phi(graph, block, load->type);
    phi->facts.class = load->facts.class;
    phi->hints = block_has_back_edge(block) ? IR_LOOP_PHI : 0;
    return phi;
}

/* Returns the field's value at the end of the block. */
static IrNode *replace_loads(const IrBlock *block, const IrNode *load, IrNode *value) {
    FOR_EACH(node, block->nodes) {
        if (!is_same_place(node, load))
            continue;
        if (node->op == IR_STORE_FIELD)
            value = node->inputs[1];
        else
            node->replacement = value;
    }
    return value;
}

void carry_field(IrGraph *graph, const IrLoop *loop, const IrNode *load) {
    if (load->replacement)
        return;
    IrNode **at_end = ARENA_NEW(&graph->arena, IrNode *, arrlen(graph->blocks));
    at_end[loop->preheader->order] = load_before(graph, loop, load);
    FOR_EACH(block, loop->blocks) {
        IrNode *at_start = arrlen(block->predecessors) > 1 ? add_phi(graph, block, load)
                                                           : at_end[block->predecessors[0]->order];
        at_end[block->order] = replace_loads(block, load, at_start);
    }
    FOR_EACH(block, loop->blocks) {
        for (ptrdiff_t i = 0; arrlen(block->predecessors) > 1 && i < arrlen(block->predecessors); i++)
            arrlast(block->phis)->inputs[i] = at_end[block->predecessors[i]->order];
    }
}
