/* Everything that calls out: calls themselves, and operations with a fast path and a call for the rest.
 * In peak code a call with a state carries its recorded values as a "deopt" bundle, which LLVM turns into a
 * stack map record. To LLVM each such call may read and write anything, so it moves no load of a reference
 * across. */
#include "compiler/llvm/lowering.h"

#include <stdio.h>
#include <string.h>

static LLVMTypeRef function_type(LLVMTypeRef result, LLVMValueRef *arguments, unsigned count) {
    LLVMTypeRef parameters[count + 1];
    for (unsigned i = 0; i < count; i++)
        parameters[i] = LLVMTypeOf(arguments[i]);
    return LLVMFunctionType(result, parameters, count, false);
}

/* Quick code has the address, and peak code the symbol. */
static LLVMValueRef outside_function(const Lowering *lowering, const char *name, uintptr_t address,
                                     LLVMTypeRef type) {
    if (lowering->is_quick)
        return LLVMConstIntToPtr(int64(lowering, (int64_t)address), lowering->pointer);
    LLVMValueRef function = LLVMGetNamedFunction(lowering->module, name);
    if (!function) {
        function = LLVMAddFunction(lowering->module, name, type);
        LLVMSetVisibility(function, LLVMHiddenVisibility);
        add_attribute(lowering, function, LLVMAttributeFunctionIndex, "nounwind", 0);
    }
    return function;
}

static LLVMValueRef runtime_function(const Lowering *lowering, RuntimeCall call, LLVMTypeRef type) {
    return outside_function(lowering, runtime_call_name(call), lowering->host->runtime_call_target(call),
                            type);
}

LLVMValueRef call_leaf(Lowering *lowering, RuntimeCall call, LLVMTypeRef result, LLVMValueRef *arguments,
                       unsigned count) {
    LLVMTypeRef type = function_type(result, arguments, count);
    lowering->frame.call_count++;
    return LLVMBuildCall2(lowering->builder, type, runtime_function(lowering, call, type), arguments, count,
                          "");
}

LLVMValueRef call_pure(Lowering *lowering, RuntimeCall call, LLVMTypeRef result, LLVMValueRef *arguments,
                       unsigned count) {
    LLVMValueRef answer = call_leaf(lowering, call, result, arguments, count);
    if (!lowering->is_quick) {
        add_attribute(lowering, answer, LLVMAttributeFunctionIndex, "memory", 0);
        add_attribute(lowering, answer, LLVMAttributeFunctionIndex, "willreturn", 0);
    }
    return answer;
}

static LLVMValueRef call_with_state(Lowering *lowering, LLVMTypeRef type, LLVMValueRef callee,
                                    LLVMValueRef *arguments, const IrState *state) {
    if (lowering->is_quick) {
        frame_set_site(lowering, state);
        lowering->frame.call_count++;
        return LLVMBuildCall2(lowering->builder, type, callee, arguments, LLVMCountParamTypes(type), "");
    }
    unsigned count = (unsigned)arrlen(state->recorded);
    LLVMValueRef values[count + 1];
    for (unsigned i = 0; i < count; i++) {
        const IrNode *value = state->recorded[i];
        values[i] =
            type_is_vector(value->type) ? lanes_as_stored(lowering, value) : value_of(lowering, value);
    }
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
LLVMValueRef call_exit(Lowering *lowering, RuntimeCall which, LLVMValueRef *arguments, unsigned count,
                       const IrState *state) {
    bool is_plain = lowering->is_quick || (int)which >= EXIT_CALL_COUNT;
    LLVMTypeRef type = function_type(is_plain ? lowering->i32 : lowering->i64, arguments, count);
    LLVMValueRef function = runtime_function(lowering, which, type);
    LLVMValueRef call = call_with_state(lowering, type, function, arguments, state);
    if (is_plain)
        return call;
    LLVMSetFunctionCallConv(function, LLVMPreserveMostCallConv);
    LLVMSetInstructionCallConv(call, LLVMPreserveMostCallConv);
    return as_int32(lowering, call);
}

/* The block that deoptimizes to the state. In quick code it must be reached from here. */
static LLVMBasicBlockRef exit_block(Lowering *lowering, const IrState *state) {
    LLVMBasicBlockRef *exit = lowering->is_quick ? &lowering->frame.exit : &lowering->exits[state->id];
    if (lowering->is_quick)
        frame_set_site(lowering, state);
    if (!*exit) {
        LLVMBasicBlockRef here = current_block(lowering);
        uint32_t call_count = lowering->frame.call_count;
        move_to(lowering, *exit = new_block(lowering));
        call_exit(lowering, RUNTIME_DEOPTIMIZE, NULL, 0, state);
        LLVMBuildUnreachable(lowering->builder);
        move_to(lowering, here);
        lowering->frame.call_count = call_count;
    }
    return *exit;
}

void deoptimize_here(Lowering *lowering, const IrState *state) {
    LLVMBuildBr(lowering->builder, exit_block(lowering, state));
}

LLVMValueRef call_exit_with_inputs(Lowering *lowering, RuntimeCall which, const IrNode *node) {
    LLVMValueRef arguments[node->input_count + 1];
    for (uint32_t i = 0; i < node->input_count; i++)
        arguments[i] = value_of(lowering, node->inputs[i]);
    if (!node->state)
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

static LLVMValueRef lower_c_call(Lowering *lowering, const IrNode *node) {
    LLVMValueRef inputs[node->input_count];
    for (uint32_t i = 0; i < node->input_count; i++)
        inputs[i] = value_of(lowering, node->inputs[i]);
    LLVMTypeRef result = type_of(lowering, node->type);
    if (node->op == IR_CALL_C) {
        LLVMTypeRef type = function_type(result, inputs, node->input_count);
        return call_with_state(lowering, type, runtime_function(lowering, RUNTIME_DOWNCALL, type), inputs,
                               node->state);
    }
    /* Any function can be called as if it were variadic. */
    LLVMValueRef function = LLVMBuildIntToPtr(lowering->builder, inputs[0], lowering->pointer, "");
    return LLVMBuildCall2(lowering->builder, LLVMFunctionType(result, NULL, 0, true), function, inputs + 1,
                          node->input_count - 1, "");
}

static LLVMValueRef lower_routine(Lowering *lowering, const IrNode *node) {
    enum { READS_ANY_MEMORY = 0x555 }; /* Two bits for each kind of memory, as the attribute has them. */
    unsigned count = node->input_count - 1;
    LLVMValueRef arguments[count + 1];
    for (unsigned i = 0; i < count; i++)
        arguments[i] = value_of(lowering, node->inputs[i + 1]);
    const IrSymbol *method = node->inputs[0]->symbol;
    char name[32];
    snprintf(name, sizeof name, ROUTINE_PREFIX "%u", method->index);
    LLVMTypeRef type = function_type(type_of(lowering, node->type), arguments, count);
    LLVMValueRef function =
        outside_function(lowering, name, (uintptr_t)method->method.facts.routine->function, type);
    lowering->frame.call_count++;
    LLVMValueRef call = LLVMBuildCall2(lowering->builder, type, function, arguments, count, "");
    if (node->op == IR_READ_ROUTINE && !lowering->is_quick)
        add_attribute(lowering, call, LLVMAttributeFunctionIndex, "memory", READS_ANY_MEMORY);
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
    lowering->frame.site = NULL;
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

/* FastISel cannot read the register, but the frame's last slot is near enough. */
static LLVMValueRef stack_pointer(Lowering *lowering) {
    if (lowering->is_quick)
        return LLVMBuildPtrToInt(lowering->builder, lowering->frame.slots[lowering->graph->slot_count],
                                 lowering->i64, "");
    LLVMMetadataRef name = LLVMMDStringInContext2(lowering->context, "rsp", strlen("rsp"));
    LLVMValueRef which =
        LLVMMetadataAsValue(lowering->context, LLVMMDNodeInContext2(lowering->context, &name, 1));
    return call_intrinsic(lowering, "llvm.read_register", &lowering->i64, 1, &which, 1);
}

static void lower_check_stack(Lowering *lowering, const IrNode *node) {
    LLVMValueRef reached = stack_pointer(lowering);
    call_unless(lowering,
                LLVMBuildICmp(lowering->builder, LLVMIntUGE, reached, load_stack_limit(lowering), ""),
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

static LLVMValueRef load_exception(Lowering *lowering) {
    return load_from(lowering, lowering->pointer, lowering->thread, THREAD_EXCEPTION, ALIAS_THREAD);
}

static LLVMValueRef take_exception(Lowering *lowering) {
    LLVMValueRef exception = load_exception(lowering);
    store_to(lowering, LLVMConstNull(lowering->pointer), lowering->thread, THREAD_EXCEPTION, ALIAS_THREAD);
    return encode_pointer(lowering, exception);
}

static void lower_guard(Lowering *lowering, const IrNode *node) {
    LLVMBasicBlockRef exit = exit_block(lowering, node->state);
    continue_if(lowering, value_of(lowering, node->inputs[0]), node->number, exit);
}

/* The one call that does the node's work in quick code, or RUNTIME_CALL_COUNT. */
static RuntimeCall quick_call_for(const IrNode *node) {
    switch (node->op) {
    case IR_COUNT_CLASS: return RUNTIME_COUNT_CLASS;
    case IR_MONITOR_ENTER: return RUNTIME_QUICK_MONITOR_ENTER;
    case IR_MONITOR_EXIT: return RUNTIME_QUICK_MONITOR_EXIT;
    case IR_INITIALIZE: return RUNTIME_QUICK_INITIALIZE;
    case IR_POLL: return node->input_count > 0 ? RUNTIME_COUNT_LOOP : RUNTIME_CALL_COUNT;
    case IR_CHECK_STACK: return node->input_count > 0 ? RUNTIME_COUNT_CALL : RUNTIME_CALL_COUNT;
    default: return RUNTIME_CALL_COUNT;
    }
}

LLVMValueRef lower_calling_operation(Lowering *lowering, const IrNode *node) {
    if (lowering->is_quick && quick_call_for(node) != RUNTIME_CALL_COUNT)
        return call_exit_with_inputs(lowering, quick_call_for(node), node);
    switch (node->op) {
    case IR_CALL: return lower_java_call(lowering, node);
    case IR_CALL_C:
    case IR_CALL_CRITICAL: return lower_c_call(lowering, node);
    case IR_ROUTINE:
    case IR_READ_ROUTINE: return lower_routine(lowering, node);
    case IR_CALL_VM:
    case IR_CALL_LEAF: return call_exit_with_inputs(lowering, (RuntimeCall)node->number, node);
    case IR_NEW:
    case IR_NEW_ARRAY: return lower_allocation(lowering, node);
    case IR_BOX: return lower_box(lowering, node);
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
