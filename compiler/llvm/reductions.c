#include "compiler/llvm/reductions.h"

#include "vm/support/basics.h"

#include <float.h>
#include <llvm-c/Core.h>
#include <string.h>

static unsigned intrinsic_id(const char *name) {
    return LLVMLookupIntrinsicID(name, strlen(name));
}

/* In each lane, if the type is a vector's. */
static LLVMValueRef constant(LLVMTypeRef type, int64_t number) {
    if (LLVMGetTypeKind(type) != LLVMVectorTypeKind)
        return LLVMConstInt(type, (uint64_t)number, true);
    unsigned count = LLVMGetVectorSize(type);
    LLVMValueRef lanes[count];
    for (unsigned i = 0; i < count; i++)
        lanes[i] = constant(LLVMGetElementType(type), number);
    return LLVMConstVector(lanes, count);
}

/* Complements the magnitude of a negative number. Bits then have the order of their floats, with the NaNs at
 * both ends. A second time undoes it. */
static LLVMValueRef flip_negative(LLVMBuilderRef builder, LLVMValueRef bits, unsigned width) {
    LLVMValueRef sign = LLVMBuildAShr(builder, bits, constant(LLVMTypeOf(bits), width - 1), "");
    return LLVMBuildXor(builder, bits, LLVMBuildLShr(builder, sign, constant(LLVMTypeOf(bits), 1), ""), "");
}

static void replace_reduction(LLVMModuleRef module, LLVMBuilderRef builder, LLVMValueRef call,
                              bool is_maximum) {
    bool is_double = LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMDoubleTypeKind;
    unsigned width = is_double ? 64 : 32;
    /* Adding this wraps the NaNs at the losing end round to the winning one. */
    int64_t nans_of_a_sign = (INT64_C(1) << ((is_double ? DBL_MANT_DIG : FLT_MANT_DIG) - 1)) - 1;
    int64_t bias = is_maximum ? -nans_of_a_sign : nans_of_a_sign;
    LLVMValueRef floats = LLVMGetOperand(call, 0);
    LLVMTypeRef lane = LLVMIntTypeInContext(LLVMGetModuleContext(module), width);
    LLVMTypeRef lanes = LLVMVectorType(lane, LLVMGetVectorSize(LLVMTypeOf(floats)));
    LLVMValueRef reduce = LLVMGetIntrinsicDeclaration(
        module, intrinsic_id(is_maximum ? "llvm.vector.reduce.smax" : "llvm.vector.reduce.smin"), &lanes, 1);

    LLVMPositionBuilderBefore(builder, call);
    LLVMValueRef ordered = flip_negative(builder, LLVMBuildBitCast(builder, floats, lanes, ""), width);
    LLVMValueRef ranks = LLVMBuildAdd(builder, ordered, constant(lanes, bias), "");
    LLVMValueRef rank = LLVMBuildCall2(builder, LLVMGlobalGetValueType(reduce), reduce, &ranks, 1, "");
    LLVMValueRef bits = flip_negative(builder, LLVMBuildSub(builder, rank, constant(lane, bias), ""), width);
    LLVMReplaceAllUsesWith(call, LLVMBuildBitCast(builder, bits, LLVMTypeOf(call), ""));
    LLVMInstructionEraseFromParent(call);
}

void reduce_floats_as_integers(LLVMModuleRef module) {
    unsigned minimum = intrinsic_id("llvm.vector.reduce.fminimum"),
             maximum = intrinsic_id("llvm.vector.reduce.fmaximum");
    for (LLVMValueRef each = LLVMGetFirstFunction(module); each; each = LLVMGetNextFunction(each)) {
        unsigned id = LLVMGetIntrinsicID(each);
        if (id != minimum && id != maximum)
            continue;
        LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
        for (LLVMUseRef use; (use = LLVMGetFirstUse(each));)
            replace_reduction(module, builder, LLVMGetUser(use), id == maximum);
        LLVMDisposeBuilder(builder);
    }
}
