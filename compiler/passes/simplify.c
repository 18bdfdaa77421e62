/* Emits the whole graph again, so that each node is folded with all that is now known, and drops the
 * branches that this decides. */
#include "compiler/ir/loops.h"
#include "compiler/passes/passes.h"

/* Keeps only the edge to `kept`, which may be NULL. */
static void drop_successors(IrBlock *block, IrBlock *kept) {
    FOR_EACH(successor, block->successors) {
        if (successor != kept)
            ir_remove_predecessor(successor, block);
    }
    arrfree(block->successors);
    arrfree(block->weights);
    if (kept) {
        arrput(block->successors, kept);
        arrput(block->weights, 1);
    }
}

static IrBlock *decided_successor(const IrBlock *block, const IrNode *last) {
    if (last->op == IR_BRANCH)
        return block->successors[!last->inputs[0]->number];
    uint32_t key = 1;
    while (key < last->input_count && last->inputs[key] != last->inputs[0])
        key++;
    return block->successors[key - 1];
}

static void end_block(Emitter *emitter, IrBlock *block, IrNode *last) {
    ir_append(block, last);
    if (last->op != IR_BRANCH && last->op != IR_SWITCH)
        return;
    last->inputs[0] = emitter_decide(emitter, last->inputs[0]);
    if (last->inputs[0]->op == IR_NOT) {
        block_swap_successors(block);
        last->inputs[0] = last->inputs[0]->inputs[0];
    }
    if (last->inputs[0]->op == IR_CONSTANT) {
        drop_successors(block, decided_successor(block, last));
        last->op = IR_GOTO;
        last->input_count = 0;
    }
}

static void emit_again(Emitter *emitter, IrBlock *block) {
    IrNode **nodes = block->nodes;
    block->nodes = NULL;
    FOR_EACH(node, nodes) {
        for (uint32_t i = 0; i < node->input_count; i++)
            node->inputs[i] = ir_resolved(node->inputs[i]);
        if (ir_is(node, IR_ENDS)) {
            end_block(emitter, block, node);
            break;
        }
        IrNode *value = emit(emitter, node);
        if (value != node) {
            node->replacement = value;
        } else if (node->op == IR_GUARD && node->inputs[0]->op == IR_CONSTANT) {
            *node = (IrNode){IR_DEOPTIMIZE,          .exit_reason = node->exit_reason,
                             .origin = node->origin, .id = node->id,
                             .state = node->state,   .block = block};
            drop_successors(block, NULL);
            break;
        }
    }
    arrfree(nodes);
}

static void simplify_phis(Emitter *emitter, IrBlock *block) {
    FOR_EACH(phi, block->phis) {
        bool all_same = true;
        for (uint32_t i = 0; i < phi->input_count; i++) {
            phi->inputs[i] = ir_resolved(phi->inputs[i]);
            all_same &= phi->inputs[i] == phi->inputs[0];
        }
        if (all_same) {
            phi->replacement = phi->inputs[0];
        } else if (phi->type == TYPE_REFERENCE) {
            RefFacts facts = emitter_phi_facts(emitter, phi);
            phi->facts.non_null |= facts.non_null;
            if (facts.class && (facts.is_exact || !phi->facts.class))
                phi->facts = (RefFacts){facts.class, facts.is_exact, phi->facts.non_null};
        }
    }
}

static bool is_entered(const IrGraph *graph, const IrBlock *block) {
    FOR_EACH(predecessor, block->predecessors) {
        if (predecessor->order < block->order || graph->is_irreducible)
            return true;
    }
    return block->order == 0;
}

void simplify(IrGraph *graph) {
    AliasSet *written = ARENA_NEW(&graph->arena, AliasSet, arrlen(graph->blocks));
    IrLoop **loops = loops_find(graph);
    FOR_EACH(loop, loops)
        written[loop->header->order] = loop->written;
    loops_free(loops);

    Emitter emitter = {.graph = graph};
    FOR_EACH(block, graph->blocks) {
        if (!is_entered(graph, block)) {
            drop_successors(block, NULL);
            continue;
        }
        if (block_has_back_edge(block)) {
            emitter_start_loop(&emitter, block, written[block->order]);
        } else {
            simplify_phis(&emitter, block);
            emitter_start(&emitter, block);
        }
        emit_again(&emitter, block);
    }
    emitter_free(&emitter);
    ir_order_blocks(graph);
    remove_trivial_phis(graph);
}
