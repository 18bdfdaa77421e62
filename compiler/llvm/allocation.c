/* Popping a cell from the carrier's free list; see vm/heap/free_lists.h. */
#include "compiler/llvm/lowering.h"

/* A negative length counts as a huge one, so the slow path is left to refuse it. */
static LLVMValueRef array_granules(Lowering *lowering, LLVMValueRef length, JavaType element) {
    LLVMBuilderRef builder = lowering->builder;
    length = LLVMBuildZExt(builder, length, lowering->i64, "");
    LLVMValueRef bytes = LLVMBuildShl(builder, length, int64(lowering, type_size_shift(element)), "");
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

/* As free_list_pop, but that two prefetches serve an array of any length. */
static void prefetch_in_next_block(Lowering *lowering, LLVMValueRef list, LLVMValueRef cell,
                                   LLVMValueRef granules) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef distance = load_from(lowering, lowering->i64, list, FREE_LIST_TO_NEXT_BLOCK, ALIAS_THREAD);
    LLVMValueRef twin = LLVMBuildGEP2(builder, lowering->i8, cell, &distance, 1, "");
    prefetch_for_store(lowering, twin, ALIAS_THREAD);
    if (!LLVMIsAConstantInt(granules)) {
        LLVMValueRef half = LLVMBuildShl(builder, granules, int64(lowering, GRANULE_SHIFT - 1), "");
        prefetch_for_store(lowering, LLVMBuildGEP2(builder, lowering->i8, twin, &half, 1, ""), ALIAS_THREAD);
        return;
    }
    int64_t size = LLVMConstIntGetSExtValue(granules) * GRANULE_SIZE;
    for (int64_t offset = CACHE_LINE_SIZE; offset < size; offset += CACHE_LINE_SIZE)
        prefetch_for_store(lowering, offset_by(lowering, twin, offset), ALIAS_THREAD);
}

/* Gives the cell its class. Goes to `slow` if the list is empty. */
static LLVMValueRef take_cell(Lowering *lowering, const IrNode *class_word, LLVMValueRef granules,
                              LLVMBasicBlockRef slow) {
    LLVMBuilderRef builder = lowering->builder;
    const IrSymbol *class = ir_as_symbol(class_word);
    CellKind kind = class ? class->class.facts.cell_kind : CELL_SCANNED;
    LLVMValueRef carrier =
        load_from(lowering, lowering->pointer, lowering->thread, THREAD_CARRIER, ALIAS_CARRIER);
    LLVMValueRef lists = offset_by(lowering, carrier,
                                   CARRIER_FREE_LISTS + (int64_t)FREE_LIST_SIZE * kind * FREE_LISTS_PER_KIND);
    LLVMValueRef list =
        LLVMBuildGEP2(builder, LLVMArrayType2(lowering->i8, FREE_LIST_SIZE), lists, &granules, 1, "");
    LLVMValueRef cell = load_from(lowering, lowering->pointer, list, 0, ALIAS_THREAD);
    continue_if(lowering, LLVMBuildIsNull(builder, cell, ""), false, slow);
    store_to(lowering, next_cell(lowering, cell, granules), list, 0, ALIAS_THREAD);
    prefetch_in_next_block(lowering, list, cell, granules);
    store_to(lowering,
             LLVMBuildPtrToInt(builder, low_pointer_of(lowering, value_of(lowering, class_word)),
                               lowering->i64, ""),
             cell, 0, ALIAS_HEADER);
    return cell;
}

static LLVMValueRef instance_granules(const Lowering *lowering, const IrNode *class_word) {
    return int64(lowering, class_word->symbol->class.facts.instance_size >> GRANULE_SHIFT);
}

static LLVMValueRef lower_unused_array(Lowering *lowering, const IrNode *node) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef is_removable = LLVMBuildICmp(builder, LLVMIntULE, value_of(lowering, node->inputs[1]),
                                              int32(lowering, MAX_REMOVABLE_LENGTH), "");
    LLVMBasicBlockRef slow = new_block(lowering);
    continue_if(lowering, is_removable, true, slow);
    LLVMBasicBlockRef done = current_block(lowering);
    move_to(lowering, slow);
    call_exit_with_inputs(lowering, RUNTIME_NEW_ARRAY, node);
    LLVMBuildBr(builder, done);
    move_to(lowering, done);
    return int32(lowering, 0);
}

LLVMValueRef lower_allocation(Lowering *lowering, const IrNode *node) {
    LLVMBuilderRef builder = lowering->builder;
    bool is_array = node->op == IR_NEW_ARRAY;
    if (lowering->is_quick)
        return call_exit_with_inputs(lowering, is_array ? RUNTIME_QUICK_NEW_ARRAY : RUNTIME_QUICK_NEW, node);
    if (node->hints & IR_UNUSED)
        return lower_unused_array(lowering, node);
    RuntimeCall slow_call = is_array ? RUNTIME_NEW_ARRAY : RUNTIME_NEW;
    LLVMValueRef granules =
        is_array ? array_granules(lowering, value_of(lowering, node->inputs[1]), node->narrow_type)
                 : instance_granules(lowering, node->inputs[0]);
    LLVMValueRef is_small =
        LLVMBuildICmp(builder, LLVMIntULE, granules, int64(lowering, MAX_INLINE_GRANULES), "");
    if (LLVMIsNull(is_small))
        return call_exit_with_inputs(lowering, slow_call, node);
    LLVMBasicBlockRef slow = new_block(lowering);
    if (!LLVMIsConstant(is_small))
        continue_if(lowering, is_small, true, slow);

    LLVMValueRef cell = take_cell(lowering, node->inputs[0], granules, slow);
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

/* The slow path makes both objects, since the state would not keep the first alive. */
LLVMValueRef allocate_vector_box(Lowering *lowering, const IrNode *node) {
    const IrNode *class = node->inputs[0], *array_class = node->inputs[BOX_ARRAY_CLASS];
    JavaType type = node->inputs[BOXED_VALUE]->type;
    LLVMValueRef length = int32(lowering, lane_count(type));
    LLVMBasicBlockRef slow = new_block(lowering);
    LLVMValueRef array =
        take_cell(lowering, array_class, array_granules(lowering, length, lane_type(type)), slow);
    store_to(lowering, length, array, ARRAY_LENGTH, ALIAS_HEADER);
    LLVMValueRef box = take_cell(lowering, class, instance_granules(lowering, class), slow);
    LLVMBuildStore(lowering->builder, encode_pointer(lowering, array),
                   offset_by(lowering, box, VECTOR_PAYLOAD));

    Join join = {0};
    jump_to_join(lowering, &join, encode_pointer(lowering, box));
    move_to(lowering, slow);
    LLVMValueRef arguments[] = {value_of(lowering, class), value_of(lowering, array_class), length};
    jump_to_join(lowering, &join,
                 call_exit(lowering, RUNTIME_NEW_VECTOR, arguments, COUNT_OF(arguments), node->state));
    return finish_join(lowering, &join);
}
