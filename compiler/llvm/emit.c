/* Small helpers around LLVM's builder. */
#include "compiler/llvm/lowering.h"

#include <stdio.h>
#include <string.h>

/* Slow paths and exits are taken once in this many times, as far as LLVM need know. */
#define RARE_ODDS 100000.0f

static LLVMTypeRef type_of_vector(const Lowering *lowering, JavaType type) {
    JavaType lane = lane_type(type);
    return LLVMVectorType(lane == TYPE_BOOLEAN ? type_of(lowering, lane) : in_memory_type(lowering, lane),
                          lane_count(type));
}

LLVMTypeRef type_of(const Lowering *lowering, JavaType type) {
    switch (type) {
    case TYPE_VOID: return LLVMVoidTypeInContext(lowering->context);
    case TYPE_BOOLEAN: return LLVMInt1TypeInContext(lowering->context);
    case TYPE_LONG: return lowering->i64;
    case TYPE_FLOAT: return LLVMFloatTypeInContext(lowering->context);
    case TYPE_DOUBLE: return LLVMDoubleTypeInContext(lowering->context);
    default: return type_is_vector(type) ? type_of_vector(lowering, type) : lowering->i32;
    }
}

LLVMValueRef int32(const Lowering *lowering, int64_t value) {
    return LLVMConstInt(lowering->i32, (uint32_t)value, false);
}

LLVMValueRef int64(const Lowering *lowering, int64_t value) {
    return LLVMConstInt(lowering->i64, (uint64_t)value, false);
}

/* Declared absolute and below 2 GB, so that it becomes an immediate or a displacement. */
LLVMValueRef low_symbol(Lowering *lowering, const char *name, size_t size) {
    LLVMValueRef global = LLVMGetNamedGlobal(lowering->module, name);
    if (global)
        return global;
    global = LLVMAddGlobal(lowering->module, LLVMArrayType2(lowering->i8, size), name);
    LLVMSetAlignment(global, 1);
    LLVMSetVisibility(global, LLVMHiddenVisibility);
    LLVMMetadataRef range[] = {LLVMValueAsMetadata(int64(lowering, 1 << 16)),
                               LLVMValueAsMetadata(int64(lowering, INT32_MAX))};
    unsigned kind = LLVMGetMDKindIDInContext(lowering->context, "absolute_symbol", strlen("absolute_symbol"));
    LLVMGlobalSetMetadata(global, kind, LLVMMDNodeInContext2(lowering->context, range, COUNT_OF(range)));
    return global;
}

/* With its size and alignment known, LLVM may load from it early, or again instead of spilling. */
static LLVMValueRef constant_table(Lowering *lowering) {
    LLVMValueRef table =
        low_symbol(lowering, CONSTANT_TABLE_SYMBOL, lowering->graph->table_size * sizeof(Ref));
    LLVMSetAlignment(table, sizeof(Ref));
    LLVMSetGlobalConstant(table, true);
    return table;
}

static LLVMValueRef symbol_value(Lowering *lowering, const IrSymbol *symbol) {
    if (lowering->is_quick)
        return int32(lowering, symbol_address(symbol));
    if (symbol->kind == SYMBOL_OBJECT) {
        int64_t offset = (symbol->object.table_index - 1) * (int64_t)sizeof(Ref);
        return load_invariant(lowering, lowering->i32, constant_table(lowering), offset);
    }
    if (!lowering->symbols[symbol->index]) {
        char name[32];
        snprintf(name, sizeof name, SYMBOL_PREFIX "%u", symbol->index);
        lowering->symbols[symbol->index] = LLVMConstPtrToInt(low_symbol(lowering, name, 0), lowering->i32);
    }
    return lowering->symbols[symbol->index];
}

LLVMValueRef value_of(Lowering *lowering, const IrNode *node) {
    if (node->op == IR_SYMBOL)
        return symbol_value(lowering, node->symbol);
    if (node->op != IR_CONSTANT)
        return node->slot ? frame_fetch(lowering, node) : lowering->values[node->id];
    if (node->type == TYPE_BOOLEAN)
        return LLVMConstInt(type_of(lowering, TYPE_BOOLEAN), (uint64_t)node->number, false);
    LLVMValueRef bits =
        type_size_shift(node->type) == 3 ? int64(lowering, node->number) : int32(lowering, node->number);
    /* LLVM would put it in a data section, which the functions of a batch cannot share. */
    if (lowering->is_quick && type_is_floating(node->type))
        bits = LLVMBuildFreeze(lowering->builder, bits, "");
    return LLVMBuildBitCast(lowering->builder, bits, type_of(lowering, node->type), "");
}

LLVMValueRef intrinsic_function(const Lowering *lowering, const char *name, LLVMTypeRef *overloads,
                                size_t overload_count) {
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    return LLVMGetIntrinsicDeclaration(lowering->module, id, overloads, overload_count);
}

LLVMValueRef call_intrinsic(Lowering *lowering, const char *name, LLVMTypeRef *overloads,
                            size_t overload_count, LLVMValueRef *arguments, unsigned argument_count) {
    LLVMValueRef function = intrinsic_function(lowering, name, overloads, overload_count);
    return LLVMBuildCall2(lowering->builder, LLVMGlobalGetValueType(function), function, arguments,
                          argument_count, "");
}

void add_attribute(const Lowering *lowering, LLVMValueRef function_or_call, unsigned index, const char *name,
                   uint64_t value) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMAttributeRef attribute = LLVMCreateEnumAttribute(lowering->context, kind, value);
    if (LLVMIsAFunction(function_or_call))
        LLVMAddAttributeAtIndex(function_or_call, index, attribute);
    else
        LLVMAddCallSiteAttribute(function_or_call, index, attribute);
}

LLVMBasicBlockRef new_block(const Lowering *lowering) {
    return LLVMAppendBasicBlockInContext(lowering->context, lowering->function, "");
}

LLVMBasicBlockRef new_block_after(const Lowering *lowering) {
    LLVMBasicBlockRef block = LLVMCreateBasicBlockInContext(lowering->context, "");
    LLVMInsertExistingBasicBlockAfterInsertBlock(lowering->builder, block);
    return block;
}

LLVMBasicBlockRef current_block(const Lowering *lowering) {
    return LLVMGetInsertBlock(lowering->builder);
}

void move_to(const Lowering *lowering, LLVMBasicBlockRef block) {
    LLVMPositionBuilderAtEnd(lowering->builder, block);
}

void set_weights(const Lowering *lowering, LLVMValueRef branch, const float *weights, size_t count) {
    if (lowering->is_quick)
        return;
    float total = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i];
    LLVMMetadataRef operands[count + 1];
    operands[0] = LLVMMDStringInContext2(lowering->context, "branch_weights", strlen("branch_weights"));
    for (size_t i = 0; i < count; i++)
        operands[i + 1] = LLVMValueAsMetadata(int32(lowering, 1 + (int64_t)(weights[i] / total * RARE_ODDS)));
    LLVMMetadataRef node = LLVMMDNodeInContext2(lowering->context, operands, count + 1);
    unsigned kind = LLVMGetMDKindIDInContext(lowering->context, "prof", strlen("prof"));
    LLVMSetMetadata(branch, kind, LLVMMetadataAsValue(lowering->context, node));
}

void continue_if(const Lowering *lowering, LLVMValueRef condition, bool expected,
                 LLVMBasicBlockRef otherwise) {
    LLVMBasicBlockRef next = new_block_after(lowering);
    LLVMValueRef branch = LLVMBuildCondBr(lowering->builder, condition, expected ? next : otherwise,
                                          expected ? otherwise : next);
    set_weights(lowering, branch, (float[]){expected, !expected}, 2);
    move_to(lowering, next);
}

void jump_to_join(const Lowering *lowering, Join *join, LLVMValueRef value) {
    if (!join->block)
        join->block = new_block_after(lowering);
    join->values[join->count] = value;
    join->sources[join->count++] = current_block(lowering);
    LLVMBuildBr(lowering->builder, join->block);
}

LLVMValueRef finish_join(const Lowering *lowering, Join *join) {
    move_to(lowering, join->block);
    if (!join->values[0])
        return NULL;
    LLVMValueRef phi = LLVMBuildPhi(lowering->builder, LLVMTypeOf(join->values[0]), "");
    LLVMAddIncoming(phi, join->values, join->sources, join->count);
    return phi;
}
