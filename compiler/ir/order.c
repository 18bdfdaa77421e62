/* Reverse postorder and dominators. */
#include "compiler/ir/graph.h"

enum { UNREACHED = UINT32_MAX };

/* Later successors are searched first, so the order tends to follow the source. */
static IrBlock **postorder_from(IrBlock *entry) {
    typedef struct Visit {
        IrBlock *block;
        ptrdiff_t remaining;
    } Visit;
    IrBlock **postorder = NULL;
    Visit *stack = NULL;
    entry->order = 0;
    arrput(stack, ((Visit){entry, arrlen(entry->successors)}));
    while (arrlen(stack) > 0) {
        Visit *top = &arrlast(stack);
        if (top->remaining == 0) {
            arrput(postorder, arrpop(stack).block);
            continue;
        }
        IrBlock *next = top->block->successors[--top->remaining];
        if (next->order == UNREACHED) {
            next->order = 0;
            arrput(stack, ((Visit){next, arrlen(next->successors)}));
        }
    }
    arrfree(stack);
    return postorder;
}

IrBlock *ir_common_dominator(IrBlock *one, IrBlock *other) {
    while (one != other) {
        if (one->dominator_depth >= other->dominator_depth)
            one = one->dominator;
        else
            other = other->dominator;
    }
    return one;
}

bool ir_dominates(const IrBlock *dominator, const IrBlock *block) {
    while (block->dominator_depth > dominator->dominator_depth)
        block = block->dominator;
    return block == dominator;
}

/* In a reducible graph a back edge never changes a dominator, so one pass is exact. In any other, a loop
 * header is said to be dominated only by the entry, which is true if not the whole truth. */
static void set_dominator(const IrGraph *graph, IrBlock *block) {
    IrBlock *dominator = NULL;
    FOR_EACH(predecessor, block->predecessors) {
        if (predecessor->order < block->order)
            dominator = dominator ? ir_common_dominator(dominator, predecessor) : predecessor;
        else if (graph->is_irreducible)
            dominator = graph->blocks[0];
    }
    block->dominator = dominator;
    block->dominator_depth = dominator ? dominator->dominator_depth + 1 : 0;
}

void ir_order_blocks(IrGraph *graph) {
    FOR_EACH(block, graph->all_blocks)
        block->order = UNREACHED;
    IrBlock **postorder = postorder_from(graph->all_blocks[0]);
    arrfree(graph->blocks);
    while (arrlen(postorder) > 0) {
        IrBlock *block = arrpop(postorder);
        block->order = (uint32_t)arrlen(graph->blocks);
        arrput(graph->blocks, block);
    }
    arrfree(postorder);
    FOR_EACH(block, graph->blocks) {
        for (ptrdiff_t i = arrlen(block->predecessors); i-- > 0;) {
            if (block->predecessors[i]->order == UNREACHED)
                ir_remove_predecessor(block, block->predecessors[i]);
        }
        set_dominator(graph, block);
    }
}
