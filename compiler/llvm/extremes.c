#include "compiler/llvm/extremes.h"

#include "vm/support/basics.h"

#include <float.h>
#include <llvm-c/Core.h>
#include <string.h>

static unsigned intrinsic_id(const char *name) {
    return LLVMLookupIntrinsicID(name, strlen(name));
}

static LLVMTypeRef bits_type(LLVMTypeRef floating) {
    LLVMTypeKind kind = LLVMGetTypeKind(floating);
    if (kind == LLVMVectorTypeKind)
        return LLVMVectorType(bits_type(LLVMGetElementType(floating)), LLVMGetVectorSize(floating));
    return LLVMIntTypeInContext(LLVMGetTypeContext(floating), kind == LLVMDoubleTypeKind ? 64 : 32);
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

/* Finds the extreme lane among integers of the same order. */
static LLVMValueRef reduce_as_integers(LLVMModuleRef module, LLVMBuilderRef builder, LLVMValueRef call,
                                       bool is_maximum) {
    LLVMTypeRef lane = bits_type(LLVMTypeOf(call));
    unsigned width = LLVMGetIntTypeWidth(lane);
    /* Adding this wraps the NaNs at the losing end round to the winning one. */
    int64_t nans_of_a_sign = (INT64_C(1) << ((width == 64 ? DBL_MANT_DIG : FLT_MANT_DIG) - 1)) - 1;
    int64_t bias = is_maximum ? -nans_of_a_sign : nans_of_a_sign;
    LLVMValueRef floats = LLVMGetOperand(call, 0);
    LLVMTypeRef lanes = bits_type(LLVMTypeOf(floats));
    LLVMValueRef reduce = LLVMGetIntrinsicDeclaration(
        module, intrinsic_id(is_maximum ? "llvm.vector.reduce.smax" : "llvm.vector.reduce.smin"), &lanes, 1);

    LLVMValueRef ordered = flip_negative(builder, LLVMBuildBitCast(builder, floats, lanes, ""), width);
    LLVMValueRef ranks = LLVMBuildAdd(builder, ordered, constant(lanes, bias), "");
    LLVMValueRef rank = LLVMBuildCall2(builder, LLVMGlobalGetValueType(reduce), reduce, &ranks, 1, "");
    LLVMValueRef bits = flip_negative(builder, LLVMBuildSub(builder, rank, constant(lane, bias), ""), width);
    return LLVMBuildBitCast(builder, bits, LLVMTypeOf(call), "");
}

/* As the processor's own instruction, it gives the second for a NaN and for two zeros. */
static LLVMValueRef bits_of_lesser(LLVMBuilderRef builder, LLVMValueRef first, LLVMValueRef second) {
    LLVMValueRef is_first = LLVMBuildFCmp(builder, LLVMRealOLT, first, second, "");
    return LLVMBuildBitCast(builder, LLVMBuildSelect(builder, is_first, first, second, ""),
                            bits_type(LLVMTypeOf(first)), "");
}

/* The two orders differ only by a NaN or a negative zero, and those survive an or of the bits. */
static LLVMValueRef minimum(LLVMBuilderRef builder, LLVMValueRef one, LLVMValueRef other) {
    LLVMValueRef bits =
        LLVMBuildOr(builder, bits_of_lesser(builder, one, other), bits_of_lesser(builder, other, one), "");
    return LLVMBuildBitCast(builder, bits, LLVMTypeOf(one), "");
}

/* NULL if one is a constant, of which LLVM makes good use. */
static LLVMValueRef choose_in_both_orders(LLVMModuleRef module, LLVMBuilderRef builder, LLVMValueRef call,
                                          bool is_maximum) {
    LLVMValueRef one = LLVMGetOperand(call, 0), other = LLVMGetOperand(call, 1);
    if (LLVMIsConstant(one) || LLVMIsConstant(other))
        return NULL;
    if (!is_maximum)
        return minimum(builder, one, other);
    return LLVMBuildFNeg(
        builder, minimum(builder, LLVMBuildFNeg(builder, one, ""), LLVMBuildFNeg(builder, other, "")), "");
}

typedef struct Rewrite {
    const char *intrinsic;
    LLVMValueRef (*build)(LLVMModuleRef module, LLVMBuilderRef builder, LLVMValueRef call, bool is_maximum);
    bool is_maximum;
} Rewrite;

static const Rewrite rewrites[] = {
    {"llvm.minimum", choose_in_both_orders, false},
    {"llvm.maximum", choose_in_both_orders, true},
    {"llvm.vector.reduce.fminimum", reduce_as_integers, false},
    {"llvm.vector.reduce.fmaximum", reduce_as_integers, true},
};

static void rewrite_calls(LLVMModuleRef module, LLVMValueRef intrinsic, const Rewrite *rewrite) {
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    for (LLVMUseRef use = LLVMGetFirstUse(intrinsic); use;) {
        LLVMValueRef call = LLVMGetUser(use);
        use = LLVMGetNextUse(use);
        LLVMPositionBuilderBefore(builder, call);
        LLVMValueRef replacement = rewrite->build(module, builder, call, rewrite->is_maximum);
        if (replacement) {
            LLVMReplaceAllUsesWith(call, replacement);
            LLVMInstructionEraseFromParent(call);
        }
    }
    LLVMDisposeBuilder(builder);
}

void rewrite_floating_extremes(LLVMModuleRef module) {
    for (const Rewrite *rewrite = rewrites; rewrite < rewrites + COUNT_OF(rewrites); rewrite++) {
        unsigned id = intrinsic_id(rewrite->intrinsic);
        for (LLVMValueRef each = LLVMGetFirstFunction(module); each; each = LLVMGetNextFunction(each)) {
            if (LLVMGetIntrinsicID(each) == id)
                rewrite_calls(module, each, rewrite);
        }
    }
}
