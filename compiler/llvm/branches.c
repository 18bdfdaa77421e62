/* The nodes that end a block. */
#include "compiler/llvm/lowering.h"

static LLVMBasicBlockRef successor_start(const Lowering *lowering, const IrBlock *block, size_t index) {
    return lowering->starts[block->successors[index]->order];
}

static void lower_switch(Lowering *lowering, const IrBlock *block, const IrNode *node) {
    unsigned key_count = node->input_count - 1;
    LLVMValueRef choice = LLVMBuildSwitch(lowering->builder, value_of(lowering, node->inputs[0]),
                                          successor_start(lowering, block, key_count), key_count);
    float *weights = ARENA_NEW(&lowering->graph->arena, float, key_count + 1);
    weights[0] = block->weights[key_count];
    for (unsigned i = 0; i < key_count; i++) {
        LLVMAddCase(choice, value_of(lowering, node->inputs[i + 1]), successor_start(lowering, block, i));
        weights[i + 1] = block->weights[i];
    }
    if (key_count > 0)
        set_weights(lowering, choice, weights, key_count + 1);
}

/* FastISel has no switch. The keys ascend, and the value is known to lie within `low` to `high`. */
typedef struct Search {
    size_t first, end;
    int64_t low, high;
} Search;

static void search_keys(Lowering *lowering, const IrBlock *block, Search search);

/* Where the search goes on. `needs_code` says whether that block is new, and yet to be filled. */
static LLVMBasicBlockRef search_start(Lowering *lowering, const IrBlock *block, Search search,
                                      bool *needs_code) {
    *needs_code = search.first < search.end && search.low < search.high;
    if (*needs_code)
        return new_block_after(lowering);
    return successor_start(lowering, block,
                           search.first < search.end ? search.first : arrlenu(block->successors) - 1);
}

static void search_keys(Lowering *lowering, const IrBlock *block, Search search) {
    const IrNode *node = ir_last_node(block);
    size_t middle = (search.first + search.end) / 2;
    int64_t key = node->inputs[middle + 1]->number;
    bool is_last = search.end - search.first == 1;
    Search halves[2] = {{search.first, middle, search.low, key - 1}, {middle, search.end, key, search.high}};
    if (is_last) {
        halves[0] = (Search){middle, search.end, key, key};
        halves[1] = (Search){0};
    }
    LLVMValueRef in_first = LLVMBuildICmp(lowering->builder, is_last ? LLVMIntEQ : LLVMIntSLT,
                                          value_of(lowering, node->inputs[0]), int32(lowering, key), "");
    LLVMBasicBlockRef starts[2];
    bool needs_code[2];
    for (int i = 0; i < 2; i++)
        starts[i] = search_start(lowering, block, halves[i], &needs_code[i]);
    LLVMBuildCondBr(lowering->builder, in_first, starts[0], starts[1]);
    for (int i = 0; i < 2; i++) {
        if (needs_code[i]) {
            move_to(lowering, starts[i]);
            search_keys(lowering, block, halves[i]);
        }
    }
}

/* A constant object is a load, so it is fetched here, before the jump. */
static void add_to_phis(Lowering *lowering, const IrBlock *block) {
    const IrBlock *target = block->successors[0];
    LLVMBasicBlockRef source = current_block(lowering);
    size_t index = ir_predecessor_index(target, block);
    FOR_EACH(phi, target->phis) {
        LLVMValueRef value = value_of(lowering, phi->inputs[index]);
        LLVMAddIncoming(lowering->values[phi->id], &value, &source, 1);
    }
}

/* FastISel fuses a comparison with a branch only if it has no other use. */
static LLVMValueRef condition_of(Lowering *lowering, const IrNode *branch) {
    LLVMValueRef condition = value_of(lowering, branch->inputs[0]);
    if (!lowering->is_quick || !LLVMIsACmpInst(condition) || !LLVMGetFirstUse(condition))
        return condition;
    condition = LLVMInstructionClone(condition);
    LLVMInsertIntoBuilder(lowering->builder, condition);
    return condition;
}

void lower_end(Lowering *lowering, const IrBlock *block, const IrNode *node) {
    LLVMBuilderRef builder = lowering->builder;
    switch (node->op) {
    case IR_GOTO:
        if (lowering->is_quick)
            frame_move_phis(lowering, block);
        else
            add_to_phis(lowering, block);
        LLVMBuildBr(builder, successor_start(lowering, block, 0));
        break;
    case IR_BRANCH: {
        LLVMValueRef branch =
            LLVMBuildCondBr(builder, condition_of(lowering, node), successor_start(lowering, block, 0),
                            successor_start(lowering, block, 1));
        set_weights(lowering, branch, block->weights, 2);
        break;
    }
    case IR_SWITCH:
        if (!lowering->is_quick)
            lower_switch(lowering, block, node);
        else if (node->input_count == 1)
            LLVMBuildBr(builder, successor_start(lowering, block, 0));
        else
            search_keys(lowering, block, (Search){0, node->input_count - 1, INT32_MIN, INT32_MAX});
        break;
    case IR_RETURN:
        if (node->input_count > 0)
            LLVMBuildRet(builder, value_of(lowering, node->inputs[0]));
        else
            LLVMBuildRetVoid(builder);
        break;
    case IR_DEOPTIMIZE: deoptimize_here(lowering, node->state); break;
    default: LLVMBuildUnreachable(builder); break;
    }
}
