/* Everything that calls out: calls themselves, and operations with a fast path and a call for the rest.
 * A call with a state carries its recorded values as a "deopt" bundle, which LLVM turns into a stack map
 * record. To LLVM each such call may read and write anything, so it moves no load of a reference across. */
#include "compiler/llvm/lowering.h"

#include <stdio.h>
#include <string.h>

static LLVMTypeRef function_type(LLVMTypeRef result, LLVMValueRef *arguments, unsigned count) {
    LLVMTypeRef parameters[count + 1];
    for (unsigned i = 0; i < count; i++)
        parameters[i] = LLVMTypeOf(arguments[i]);
    return LLVMFunctionType(result, parameters, count, false);
}

static LLVMValueRef runtime_function(const Lowering *lowering, RuntimeCall call, LLVMTypeRef type) {
    LLVMValueRef function = LLVMGetNamedFunction(lowering->module, runtime_call_name(call));
    if (!function) {
        function = LLVMAddFunction(lowering->module, runtime_call_name(call), type);
        LLVMSetVisibility(function, LLVMHiddenVisibility);
        add_attribute(lowering, function, LLVMAttributeFunctionIndex, "nounwind", 0);
    }
    return function;
}

LLVMValueRef call_leaf(Lowering *lowering, RuntimeCall call, LLVMTypeRef result, LLVMValueRef *arguments,
                       unsigned count) {
    LLVMTypeRef type = function_type(result, arguments, count);
    return LLVMBuildCall2(lowering->builder, type, runtime_function(lowering, call, type), arguments, count,
                          "");
}

static LLVMValueRef call_with_state(Lowering *lowering, LLVMTypeRef type, LLVMValueRef callee,
                                    LLVMValueRef *arguments, const IrState *state) {
    unsigned count = (unsigned)arrlen(state->recorded);
    LLVMValueRef values[count + 1];
    for (unsigned i = 0; i < count; i++)
        values[i] = value_of(lowering, state->recorded[i]);
    LLVMOperandBundleRef bundle = LLVMCreateOperandBundle("deopt", strlen("deopt"), values, count);
    LLVMValueRef call = LLVMBuildCallWithOperandBundles(lowering->builder, type, callee, arguments,
                                                        LLVMCountParamTypes(type), &bundle, 1, "");
    LLVMDisposeOperandBundle(bundle);
    char id[16];
    int length = snprintf(id, sizeof id, "%u", state->id);
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex,
                             LLVMCreateStringAttribute(lowering->context, "statepoint-id",
                                                       strlen("statepoint-id"), id, (unsigned)length));
    add_attribute(lowering, call, LLVMAttributeFunctionIndex, "nounwind", 0);
    return call;
}

/* The exit stub keeps the general registers, so a slow path costs the fast one no spills.
 * The result is declared as wide as rax, or LLVM would take rax to survive and record a long there. */
static LLVMValueRef call_exit(Lowering *lowering, RuntimeCall which, LLVMValueRef *arguments, unsigned count,
                              const IrState *state) {
    LLVMTypeRef type = function_type(lowering->i64, arguments, count);
    LLVMValueRef function = runtime_function(lowering, which, type);
    LLVMSetFunctionCallConv(function, LLVMPreserveMostCallConv);
    LLVMValueRef call = call_with_state(lowering, type, function, arguments, state);
    LLVMSetInstructionCallConv(call, LLVMPreserveMostCallConv);
    LLVMValueRef result = LLVMBuildTrunc(lowering->builder, call, lowering->i32, "");
    LLVMSetNUW(result, true);
    return result;
}

void deoptimize_here(Lowering *lowering, const IrState *state) {
    call_exit(lowering, RUNTIME_DEOPTIMIZE, NULL, 0, state);
    LLVMBuildUnreachable(lowering->builder);
}

static LLVMValueRef call_exit_with_inputs(Lowering *lowering, RuntimeCall which, const IrNode *node) {
    LLVMValueRef arguments[node->input_count + 1];
    for (uint32_t i = 0; i < node->input_count; i++)
        arguments[i] = value_of(lowering, node->inputs[i]);
    if (node->op == IR_CALL_LEAF)
        return call_leaf(lowering, which, type_of(lowering, node->type), arguments, node->input_count);
    return call_exit(lowering, which, arguments, node->input_count, node->state);
}

static LLVMValueRef lower_java_call(Lowering *lowering, const IrNode *node) {
    unsigned count = node->input_count + 1;
    LLVMValueRef arguments[count];
    LLVMValueRef method = low_pointer_of(lowering, value_of(lowering, node->inputs[0]));
    arguments[0] = lowering->thread;
    for (uint32_t i = 1; i < node->input_count; i++)
        arguments[i] = value_of(lowering, node->inputs[i]);
    arguments[count - 1] = method;
    LLVMValueRef entry =
        load_atomic(lowering, lowering->pointer, offset_by(lowering, method, METHOD_ENTRY_SLOT),
                    LLVMAtomicOrderingUnordered);
    LLVMValueRef call =
        call_with_state(lowering, function_type(type_of(lowering, node->type), arguments, count), entry,
                        arguments, node->state);
    /* This puts the method in r10, which the C convention leaves free. Parameters count from 1. */
    add_attribute(lowering, call, count, "nest", 0);
    return call;
}

static void call_unless(Lowering *lowering, LLVMValueRef is_done, RuntimeCall which, const IrNode *node) {
    LLVMBasicBlockRef slow = new_block(lowering);
    continue_if(lowering, is_done, true, slow);
    LLVMBasicBlockRef next = current_block(lowering);
    move_to(lowering, slow);
    call_exit_with_inputs(lowering, which, node);
    LLVMBuildBr(lowering->builder, next);
    move_to(lowering, next);
}

static LLVMValueRef load_stack_limit(Lowering *lowering) {
    LLVMValueRef limit =
        load_from(lowering, lowering->i64, lowering->thread, THREAD_STACK_LIMIT, ALIAS_THREAD);
    LLVMSetVolatile(limit, true);
    return limit;
}

static void lower_poll(Lowering *lowering, const IrNode *node) {
    LLVMValueRef is_unarmed = LLVMBuildICmp(lowering->builder, LLVMIntNE, load_stack_limit(lowering),
                                            int64(lowering, (int64_t)POLL_ARMED), "");
    call_unless(lowering, is_unarmed, RUNTIME_POLL, node);
}

static void lower_check_stack(Lowering *lowering, const IrNode *node) {
    LLVMMetadataRef name = LLVMMDStringInContext2(lowering->context, "rsp", strlen("rsp"));
    LLVMValueRef which =
        LLVMMetadataAsValue(lowering->context, LLVMMDNodeInContext2(lowering->context, &name, 1));
    LLVMValueRef stack_pointer = call_intrinsic(lowering, "llvm.read_register", &lowering->i64, 1, &which, 1);
    call_unless(lowering,
                LLVMBuildICmp(lowering->builder, LLVMIntUGE, stack_pointer, load_stack_limit(lowering), ""),
                RUNTIME_CHECK_STACK, node);
}

static void lower_initialize(Lowering *lowering, const IrNode *node) {
    LLVMValueRef class = low_pointer_of(lowering, value_of(lowering, node->inputs[0]));
    LLVMValueRef state = load_atomic(lowering, lowering->i8, offset_by(lowering, class, CLASS_STATE),
                                     LLVMAtomicOrderingAcquire);
    LLVMValueRef is_ready = LLVMBuildICmp(lowering->builder, LLVMIntEQ, state,
                                          LLVMConstInt(lowering->i8, CLASS_READY, false), "");
    call_unless(lowering, is_ready, RUNTIME_INITIALIZE, node);
}

static void lower_monitor(Lowering *lowering, const IrNode *node) {
    const LLVMAtomicOrdering order = LLVMAtomicOrderingSequentiallyConsistent;
    bool enters = node->op == IR_MONITOR_ENTER;
    LLVMValueRef word =
        offset_by(lowering, object_pointer(lowering, value_of(lowering, node->inputs[0])), OBJECT_LOCK_WORD);
    LLVMValueRef unlocked =
        LLVMBuildAnd(lowering->builder, load_lock_word(lowering, value_of(lowering, node->inputs[0])),
                     int32(lowering, OBJECT_IS_OLD), "");
    LLVMValueRef held =
        LLVMBuildOr(lowering->builder, unlocked,
                    load_invariant(lowering, lowering->i32, lowering->thread, THREAD_THIN_LOCK_WORD), "");
    LLVMValueRef swap = LLVMBuildAtomicCmpXchg(lowering->builder, word, enters ? unlocked : held,
                                               enters ? held : unlocked, order, order, false);
    call_unless(lowering, LLVMBuildExtractValue(lowering->builder, swap, 1, ""),
                enters ? RUNTIME_MONITOR_ENTER : RUNTIME_MONITOR_EXIT, node);
}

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

static LLVMValueRef lower_allocation(Lowering *lowering, const IrNode *node) {
    LLVMBuilderRef builder = lowering->builder;
    bool is_array = node->op == IR_NEW_ARRAY;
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

    Join join = {0};
    jump_to_join(lowering, &join, encode_pointer(lowering, cell));
    move_to(lowering, slow);
    jump_to_join(lowering, &join, call_exit_with_inputs(lowering, slow_call, node));
    return finish_join(lowering, &join);
}

static LLVMValueRef load_exception(Lowering *lowering) {
    return load_from(lowering, lowering->pointer, lowering->thread, THREAD_EXCEPTION, ALIAS_THREAD);
}

static LLVMValueRef take_exception(Lowering *lowering) {
    LLVMValueRef exception = load_exception(lowering);
    store_to(lowering, LLVMConstNull(lowering->pointer), lowering->thread, THREAD_EXCEPTION, ALIAS_THREAD);
    return encode_pointer(lowering, exception);
}

static void lower_guard(Lowering *lowering, const IrNode *node) {
    LLVMBasicBlockRef *exit = &lowering->exits[node->state->id], here = current_block(lowering);
    if (!*exit) {
        move_to(lowering, *exit = new_block(lowering));
        deoptimize_here(lowering, node->state);
        move_to(lowering, here);
    }
    continue_if(lowering, value_of(lowering, node->inputs[0]), node->number, *exit);
}

LLVMValueRef lower_calling_operation(Lowering *lowering, const IrNode *node) {
    switch (node->op) {
    case IR_CALL: return lower_java_call(lowering, node);
    case IR_CALL_VM:
    case IR_CALL_LEAF: return call_exit_with_inputs(lowering, (RuntimeCall)node->number, node);
    case IR_NEW:
    case IR_NEW_ARRAY: return lower_allocation(lowering, node);
    case IR_HAS_EXCEPTION: return LLVMBuildIsNotNull(lowering->builder, load_exception(lowering), "");
    case IR_TAKE_EXCEPTION: return take_exception(lowering);
    case IR_MONITOR_ENTER:
    case IR_MONITOR_EXIT: lower_monitor(lowering, node); break;
    case IR_INITIALIZE: lower_initialize(lowering, node); break;
    case IR_POLL: lower_poll(lowering, node); break;
    case IR_CHECK_STACK: lower_check_stack(lowering, node); break;
    default: lower_guard(lowering, node); break;
    }
    return NULL;
}
