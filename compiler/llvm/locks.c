/* Peak code's monitors: the fast paths of vm/thread/reservation.h, and then those of a thin lock. */
#include "compiler/llvm/lowering.h"

static LLVMValueRef load_lock(Lowering *lowering, LLVMTypeRef type, LLVMValueRef object) {
    LLVMValueRef load = load_from(lowering, type, object, OBJECT_LOCK_WORD, ALIAS_HEADER);
    LLVMSetOrdering(load, LLVMAtomicOrderingUnordered);
    return load;
}

/* No other thread can touch a reserved lock before the next safepoint, so this orders nothing. */
static void try_reserved(Lowering *lowering, LLVMValueRef object, bool enters, LLVMBasicBlockRef otherwise) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMTypeRef half = LLVMInt16TypeInContext(lowering->context);
    LLVMValueRef before = load_lock(lowering, half, object);
    LLVMValueRef after =
        LLVMBuildAdd(builder, before, LLVMConstInt(half, enters ? RESERVED_HOLD : -RESERVED_HOLD, true), "");
    LLVMValueRef tested =
        LLVMBuildAnd(builder, enters ? before : after, LLVMConstInt(half, RESERVED_TEST_MASK, false), "");
    LLVMValueRef own = load_from(lowering, half, lowering->thread, THREAD_RESERVATION, ALIAS_THREAD);
    continue_if(lowering, LLVMBuildICmp(builder, LLVMIntEQ, tested, own, ""), true, otherwise);
    store_to(lowering, after, object, OBJECT_LOCK_WORD, ALIAS_HEADER);
}

/* An exchange that is sure to fail would cost as much as one that works. */
static void try_thin(Lowering *lowering, LLVMValueRef reference, bool enters, LLVMBasicBlockRef otherwise) {
    const LLVMAtomicOrdering order = LLVMAtomicOrderingSequentiallyConsistent;
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef object = object_pointer(lowering, reference),
                 word = load_lock(lowering, lowering->i32, object);
    LLVMValueRef pin = LLVMBuildAnd(builder, word, int32(lowering, OBJECT_IS_PINNED), "");
    LLVMValueRef unheld = LLVMBuildOr(builder, pin, int32(lowering, LOCK_FREE), "");
    LLVMValueRef held = LLVMBuildOr(
        builder, pin,
        load_from(lowering, lowering->i32, lowering->thread, THREAD_THIN_LOCK_WORD, ALIAS_CARRIER), "");
    LLVMValueRef before = enters ? unheld : held, after = enters ? held : unheld;
    continue_if(lowering, LLVMBuildICmp(builder, LLVMIntEQ, word, before, ""), true, otherwise);
    if (!enters) {
        LLVMValueRef nested =
            load_from(lowering, lowering->i32, lowering->thread, THREAD_NESTED_LOCK, ALIAS_THREAD);
        continue_if(lowering, LLVMBuildICmp(builder, LLVMIntNE, reference, nested, ""), true, otherwise);
    }
    LLVMValueRef swap = LLVMBuildAtomicCmpXchg(builder, offset_by(lowering, object, OBJECT_LOCK_WORD), before,
                                               after, order, order, false);
    continue_if(lowering, LLVMBuildExtractValue(builder, swap, 1, ""), true, otherwise);
}

void lower_monitor(Lowering *lowering, const IrNode *node) {
    bool enters = node->op == IR_MONITOR_ENTER;
    LLVMValueRef reference = value_of(lowering, node->inputs[0]);
    LLVMBasicBlockRef thin = new_block(lowering), slow = new_block(lowering);
    try_reserved(lowering, object_pointer(lowering, reference), enters, thin);
    LLVMBasicBlockRef done = new_block_after(lowering);
    LLVMBuildBr(lowering->builder, done);

    move_to(lowering, thin);
    try_thin(lowering, reference, enters, slow);
    LLVMBuildBr(lowering->builder, done);

    move_to(lowering, slow);
    call_exit_with_inputs(lowering, enters ? RUNTIME_QUICK_MONITOR_ENTER : RUNTIME_QUICK_MONITOR_EXIT, node);
    LLVMBuildBr(lowering->builder, done);
    move_to(lowering, done);
}
