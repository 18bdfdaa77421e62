/* The frame of quick code; see passes/frame_slots.c. A value with a slot is stored when it is made, and
 * loaded again after each call and in each block, so that LLVM has nothing to spill. The slots are always up
 * to date, and a site needs only to store its index. One stack map record says where LLVM has put the slots.
 */
#include "compiler/llvm/lowering.h"

void frame_declare(Lowering *lowering, unsigned index) {
    enum { ID, PADDING, FIRST_SLOT };
    IrGraph *graph = lowering->graph;
    unsigned count = FIRST_SLOT + graph->slot_count + 1;
    LLVMValueRef *arguments = ARENA_NEW(&graph->arena, LLVMValueRef, count);
    arguments[ID] = int64(lowering, index);
    arguments[PADDING] = int32(lowering, 0);
    for (unsigned i = FIRST_SLOT; i < count; i++)
        arguments[i] = LLVMBuildAlloca(lowering->builder, lowering->i64, "");
    lowering->frame.slots = arguments + FIRST_SLOT;
    lowering->frame.fetches = ARENA_NEW(&graph->arena, Fetch, graph->node_count);
    call_intrinsic(lowering, "llvm.experimental.stackmap", NULL, 0, arguments, count);
}

static Fetch here(const Lowering *lowering) {
    return (Fetch){current_block(lowering), lowering->frame.call_count};
}

void frame_keep(Lowering *lowering, const IrNode *node, LLVMValueRef value) {
    LLVMBuildStore(lowering->builder, value, lowering->frame.slots[node->slot]);
    lowering->frame.fetches[node->id] = here(lowering);
}

LLVMValueRef frame_fetch(Lowering *lowering, const IrNode *node) {
    Fetch *last = &lowering->frame.fetches[node->id], now = here(lowering);
    if (last->block != now.block || last->call_count != now.call_count) {
        lowering->values[node->id] = LLVMBuildLoad2(lowering->builder, type_of(lowering, node->type),
                                                    lowering->frame.slots[node->slot], "");
        *last = now;
    }
    return lowering->values[node->id];
}

/* All are read before any is written, since one phi may be the input of another. */
void frame_move_phis(Lowering *lowering, const IrBlock *from) {
    const IrBlock *target = from->successors[0];
    size_t index = ir_predecessor_index(target, from), count = arrlenu(target->phis);
    LLVMValueRef *values = ARENA_NEW(&lowering->graph->arena, LLVMValueRef, count);
    for (size_t i = 0; i < count; i++) {
        const IrNode *phi = target->phis[i];
        values[i] = phi->inputs[index]->slot == phi->slot ? NULL : value_of(lowering, phi->inputs[index]);
    }
    for (size_t i = 0; i < count; i++) {
        if (values[i])
            LLVMBuildStore(lowering->builder, values[i], lowering->frame.slots[target->phis[i]->slot]);
    }
}

void frame_set_site(Lowering *lowering, const IrState *state) {
    if (lowering->frame.site != state)
        LLVMBuildStore(lowering->builder, int32(lowering, state->site - 1), lowering->frame.slots[0]);
    lowering->frame.site = state;
}
