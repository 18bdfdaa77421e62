/* Choosing lanes by indices that are not constants, for which LLVM has no portable instruction. */
#include "compiler/llvm/lowering.h"
#include "compiler/llvm/target.h"

typedef struct Permutation {
    JavaType lane;
    unsigned count;
    const char *feature, *intrinsic;
} Permutation;

static const Permutation permutations[] = {
    {TYPE_BYTE, 16, "ssse3", "llvm.x86.ssse3.pshuf.b.128"},
    {TYPE_BYTE, 32, "avx512vbmi", "llvm.x86.avx512.permvar.qi.256"},
    {TYPE_BYTE, 64, "avx512vbmi", "llvm.x86.avx512.permvar.qi.512"},
    {TYPE_SHORT, 8, "avx512bw", "llvm.x86.avx512.permvar.hi.128"},
    {TYPE_SHORT, 16, "avx512bw", "llvm.x86.avx512.permvar.hi.256"},
    {TYPE_SHORT, 32, "avx512bw", "llvm.x86.avx512.permvar.hi.512"},
    {TYPE_INT, 4, "avx", "llvm.x86.avx.vpermilvar.ps"},
    {TYPE_INT, 8, "avx2", "llvm.x86.avx2.permd"},
    {TYPE_INT, 16, "avx512f", "llvm.x86.avx512.permvar.si.512"},
    {TYPE_LONG, 4, "avx512vl", "llvm.x86.avx512.permvar.di.256"},
    {TYPE_LONG, 8, "avx512f", "llvm.x86.avx512.permvar.di.512"},
};

static LLVMValueRef by_instruction(const Lowering *lowering, const char *intrinsic, LLVMValueRef value,
                                   LLVMValueRef indices) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef function = intrinsic_function(lowering, intrinsic, NULL, 0);
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    LLVMValueRef arguments[] = {LLVMBuildBitCast(builder, value, LLVMGetReturnType(type), ""), indices};
    return LLVMBuildBitCast(builder, LLVMBuildCall2(builder, type, function, arguments, 2, ""),
                            LLVMTypeOf(value), "");
}

static LLVMValueRef lane_by_lane(const Lowering *lowering, unsigned count, LLVMValueRef value,
                                 LLVMValueRef indices) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef result = value;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef index = LLVMBuildExtractElement(builder, indices, int32(lowering, i), "");
        result = LLVMBuildInsertElement(builder, result, LLVMBuildExtractElement(builder, value, index, ""),
                                        int32(lowering, i), "");
    }
    return result;
}

LLVMValueRef lower_permute(const Lowering *lowering, JavaType type, LLVMValueRef value,
                           LLVMValueRef indices) {
    JavaType index_type = integral_vector_type(type);
    indices = LLVMBuildAnd(lowering->builder, indices,
                           constant_lanes(lowering, index_type, lane_count(type) - 1), "");
    for (const Permutation *row = permutations; row < permutations + COUNT_OF(permutations); row++) {
        if (vector_type(row->lane, row->count) == index_type && target_surely_has(row->feature))
            return by_instruction(lowering, row->intrinsic, value, indices);
    }
    return lane_by_lane(lowering, lane_count(type), value, indices);
}
