/* Popping a cell from the carrier's free list; see vm/heap/free_lists.h. */
#include "compiler/llvm/lowering.h"

/* A negative length counts as a huge one, so the slow path is left to refuse it. */
static LLVMValueRef array_granules(Lowering *lowering, const IrNode *node) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef length = LLVMBuildZExt(builder, value_of(lowering, node->inputs[1]), lowering->i64, "");
    LLVMValueRef bytes =
        LLVMBuildShl(builder, length, int64(lowering, type_size_shift(node->narrow_type)), "");
    bytes = LLVMBuildAdd(builder, bytes, int64(lowering, ARRAY_DATA + GRANULE_SIZE - 1), "");
    return LLVMBuildLShr(builder, bytes, int64(lowering, GRANULE_SHIFT), "");
}

/* As next_free_cell. The weights keep this a branch, which the processor guesses its way past. */
static LLVMValueRef next_cell(Lowering *lowering, LLVMValueRef cell, LLVMValueRef granules) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef link = load_from(lowering, lowering->pointer, cell, 0, ALIAS_HEADER);
    LLVMValueRef size = LLVMBuildShl(builder, granules, int64(lowering, GRANULE_SHIFT), "");
    Join join = {0};
    LLVMBasicBlockRef elsewhere = new_block(lowering);
    continue_if(lowering, LLVMBuildIsNull(builder, link, ""), true, elsewhere);
    jump_to_join(lowering, &join, LLVMBuildGEP2(builder, lowering->i8, cell, &size, 1, ""));
    move_to(lowering, elsewhere);
    jump_to_join(lowering, &join, offset_by(lowering, link, -LINK_BIAS));
    return finish_join(lowering, &join);
}

LLVMValueRef lower_allocation(Lowering *lowering, const IrNode *node) {
    LLVMBuilderRef builder = lowering->builder;
    bool is_array = node->op == IR_NEW_ARRAY;
    if (lowering->is_quick)
        return call_exit_with_inputs(lowering, is_array ? RUNTIME_QUICK_NEW_ARRAY : RUNTIME_QUICK_NEW, node);
    RuntimeCall slow_call = is_array ? RUNTIME_NEW_ARRAY : RUNTIME_NEW;
    const IrSymbol *class = ir_as_symbol(node->inputs[0]);
    LLVMValueRef granules = is_array ? array_granules(lowering, node)
                                     : int64(lowering, class->class.facts.instance_size >> GRANULE_SHIFT);
    LLVMValueRef is_small =
        LLVMBuildICmp(builder, LLVMIntULE, granules, int64(lowering, MAX_INLINE_GRANULES), "");
    if (LLVMIsNull(is_small))
        return call_exit_with_inputs(lowering, slow_call, node);
    LLVMBasicBlockRef slow = new_block(lowering);
    if (!LLVMIsConstant(is_small))
        continue_if(lowering, is_small, true, slow);

    CellKind kind = class ? class->class.facts.cell_kind : CELL_SCANNED;
    LLVMValueRef carrier =
        load_from(lowering, lowering->pointer, lowering->thread, THREAD_CARRIER, ALIAS_CARRIER);
    LLVMValueRef lists = offset_by(lowering, carrier,
                                   CARRIER_FREE_LISTS + (int64_t)sizeof(void *) * kind * FREE_LISTS_PER_KIND);
    LLVMValueRef list = LLVMBuildGEP2(builder, lowering->pointer, lists, &granules, 1, "");
    LLVMValueRef cell = load_from(lowering, lowering->pointer, list, 0, ALIAS_THREAD);
    continue_if(lowering, LLVMBuildIsNull(builder, cell, ""), false, slow);
    store_to(lowering, next_cell(lowering, cell, granules), list, 0, ALIAS_THREAD);
    store_to(lowering,
             LLVMBuildPtrToInt(builder, low_pointer_of(lowering, value_of(lowering, node->inputs[0])),
                               lowering->i64, ""),
             cell, 0, ALIAS_HEADER);
    if (is_array)
        store_to(lowering, value_of(lowering, node->inputs[1]), cell, ARRAY_LENGTH, ALIAS_HEADER);

    /* Pointers are joined, so that the stores that follow need not decode anything. */
    Join join = {0};
    jump_to_join(lowering, &join, cell);
    move_to(lowering, slow);
    jump_to_join(lowering, &join, object_pointer(lowering, call_exit_with_inputs(lowering, slow_call, node)));
    return encode_pointer(lowering, finish_join(lowering, &join));
}

LLVMValueRef lower_box(Lowering *lowering, const IrNode *node) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef value = value_of(lowering, node->inputs[BOXED_VALUE]);
    LLVMValueRef index = LLVMBuildSub(builder, LLVMBuildSExtOrBitCast(builder, value, lowering->i64, ""),
                                      int64(lowering, LOWEST_CACHED_BOX), "");
    LLVMValueRef count = int64(lowering, node->inputs[BOX_CACHE]->symbol->object.length);
    LLVMBasicBlockRef cached = new_block(lowering), uncached = new_block(lowering);
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntULT, index, count, ""), cached, uncached);

    Join join = {0};
    move_to(lowering, cached);
    LLVMValueRef cache = object_pointer(lowering, value_of(lowering, node->inputs[BOX_CACHE]));
    jump_to_join(lowering, &join,
                 load_from(lowering, lowering->i32,
                           LLVMBuildGEP2(builder, lowering->i32, cache, &index, 1, ""), ARRAY_DATA,
                           TYPE_REFERENCE));

    move_to(lowering, uncached);
    IrNode allocation = *node;
    allocation.op = IR_NEW;
    allocation.input_count = 1;
    LLVMValueRef box = lower_allocation(lowering, &allocation);
    store_to(lowering, value, object_pointer(lowering, box), node->number,
             ALIAS_FIRST_FIELD + node->symbol->index);
    jump_to_join(lowering, &join, box);
    return finish_join(lowering, &join);
}
