/* Java's arithmetic, with no undefined behaviour and no liberties with floating point. */
#include "compiler/llvm/lowering.h"

static const Direct direct[IR_OP_COUNT] = {
    [IR_ADD] = {LLVMAdd, LLVMFAdd},
    [IR_SUB] = {LLVMSub, LLVMFSub},
    [IR_MUL] = {LLVMMul, LLVMFMul},
    [IR_DIV] = {LLVMSDiv, LLVMFDiv},
    [IR_REM] = {LLVMSRem},
    [IR_AND] = {LLVMAnd},
    [IR_OR] = {LLVMOr},
    [IR_XOR] = {LLVMXor},
    [IR_SHL] = {LLVMShl},
    [IR_SHR] = {LLVMAShr},
    [IR_USHR] = {LLVMLShr},
    [IR_MIN] = {.integer_intrinsic = "llvm.smin", .floating_intrinsic = "llvm.minimum"},
    [IR_MAX] = {.integer_intrinsic = "llvm.smax", .floating_intrinsic = "llvm.maximum"},
    [IR_ABS] = {.integer_intrinsic = "llvm.abs",
                .floating_intrinsic = "llvm.fabs",
                .takes_poison_flag = true},
    [IR_SQRT] = {.floating_intrinsic = "llvm.sqrt"},
    [IR_FLOOR] = {.floating_intrinsic = "llvm.floor"},
    [IR_CEIL] = {.floating_intrinsic = "llvm.ceil"},
    [IR_RINT] = {.floating_intrinsic = "llvm.roundeven"},
    [IR_FMA] = {.floating_intrinsic = "llvm.fma"},
    [IR_BIT_COUNT] = {.integer_intrinsic = "llvm.ctpop"},
    [IR_LEADING_ZEROS] = {.integer_intrinsic = "llvm.ctlz", .takes_poison_flag = true},
    [IR_TRAILING_ZEROS] = {.integer_intrinsic = "llvm.cttz", .takes_poison_flag = true},
    [IR_SWAP_BYTES] = {.integer_intrinsic = "llvm.bswap"},
};

LLVMValueRef lower_by_row(Lowering *lowering, const Direct *row, bool floating, LLVMValueRef *inputs,
                          unsigned count) {
    const char *intrinsic = floating ? row->floating_intrinsic : row->integer_intrinsic;
    if (!intrinsic)
        return LLVMBuildBinOp(lowering->builder, floating ? row->floating : row->integer, inputs[0],
                              inputs[1], "");
    if (row->takes_poison_flag && !floating)
        inputs[count++] = LLVMConstNull(type_of(lowering, TYPE_BOOLEAN));
    LLVMTypeRef type = LLVMTypeOf(inputs[0]);
    return call_intrinsic(lowering, intrinsic, &type, 1, inputs, count);
}

static LLVMValueRef lower_direct(Lowering *lowering, const IrNode *node, LLVMValueRef *inputs) {
    return lower_by_row(lowering, &direct[node->op], type_is_floating(node->type), inputs, node->input_count);
}

/* The smallest value divided by -1 overflows, which LLVM leaves undefined; so divide by 1 and negate. */
static LLVMValueRef lower_division(Lowering *lowering, const IrNode *node, LLVMValueRef *inputs) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMTypeRef type = type_of(lowering, node->type);
    LLVMValueRef by_minus_one = LLVMBuildICmp(builder, LLVMIntEQ, inputs[1], LLVMConstAllOnes(type), "");
    if (LLVMIsNull(by_minus_one))
        return lower_direct(lowering, node, inputs);
    inputs[1] = LLVMBuildSelect(builder, by_minus_one, LLVMConstInt(type, 1, false), inputs[1], "");
    LLVMValueRef result = lower_direct(lowering, node, inputs);
    return node->op == IR_REM
               ? result
               : LLVMBuildSelect(builder, by_minus_one, LLVMBuildNeg(builder, inputs[0], ""), result, "");
}

static LLVMValueRef lower_remainder(Lowering *lowering, const IrNode *node, LLVMValueRef *inputs) {
    LLVMTypeRef wide = type_of(lowering, TYPE_DOUBLE);
    for (int i = 0; i < 2; i++)
        inputs[i] = LLVMBuildFPCast(lowering->builder, inputs[i], wide, "");
    return LLVMBuildFPCast(lowering->builder, call_pure(lowering, RUNTIME_REMAINDER, wide, inputs, 2),
                           type_of(lowering, node->type), "");
}

static LLVMValueRef lower_shift(Lowering *lowering, const IrNode *node, LLVMValueRef *inputs) {
    LLVMValueRef distance =
        LLVMBuildAnd(lowering->builder, inputs[1], int32(lowering, node->type == TYPE_LONG ? 63 : 31), "");
    inputs[1] = LLVMBuildZExtOrBitCast(lowering->builder, distance, type_of(lowering, node->type), "");
    return lower_direct(lowering, node, inputs);
}

static LLVMValueRef lower_multiply_high(const Lowering *lowering, LLVMValueRef *inputs) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMTypeRef wide = LLVMInt128TypeInContext(lowering->context);
    LLVMValueRef product = LLVMBuildMul(builder, LLVMBuildSExt(builder, inputs[0], wide, ""),
                                        LLVMBuildSExt(builder, inputs[1], wide, ""), "");
    return LLVMBuildTrunc(builder, LLVMBuildLShr(builder, product, LLVMConstInt(wide, 64, false), ""),
                          lowering->i64, "");
}

static LLVMValueRef lower_conversion(Lowering *lowering, const IrNode *node, LLVMValueRef value) {
    LLVMBuilderRef builder = lowering->builder;
    JavaType from = node->inputs[0]->type, to = node->narrow_type;
    LLVMTypeRef type = type_of(lowering, node->type);
    if (type_is_floating(to))
        return type_is_floating(from) ? LLVMBuildFPCast(builder, value, type, "")
                                      : LLVMBuildSIToFP(builder, value, type, "");
    if (type_is_floating(from) && lowering->is_quick) {
        value = LLVMBuildFPCast(builder, value, type_of(lowering, TYPE_DOUBLE), "");
        return call_leaf(lowering, to == TYPE_LONG ? RUNTIME_DOUBLE_TO_LONG : RUNTIME_DOUBLE_TO_INT, type,
                         &value, 1);
    }
    if (type_is_floating(from))
        return call_intrinsic(lowering, "llvm.fptosi.sat", (LLVMTypeRef[]){type, LLVMTypeOf(value)}, 2,
                              &value, 1);
    if (to == TYPE_BOOLEAN)
        return LLVMBuildAnd(builder, value, int32(lowering, 1), "");
    return widen_loaded(
        lowering, LLVMBuildIntCast2(builder, value, in_memory_type(lowering, to), from != TYPE_BOOLEAN, ""),
        to);
}

static LLVMValueRef lower_compare(const Lowering *lowering, const IrNode *node, LLVMValueRef *inputs) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef greater, less;
    if (type_is_floating(node->inputs[0]->type)) {
        greater =
            LLVMBuildFCmp(builder, node->number > 0 ? LLVMRealUGT : LLVMRealOGT, inputs[0], inputs[1], "");
        less = LLVMBuildFCmp(builder, node->number < 0 ? LLVMRealULT : LLVMRealOLT, inputs[0], inputs[1], "");
    } else {
        greater = LLVMBuildICmp(builder, LLVMIntSGT, inputs[0], inputs[1], "");
        less = LLVMBuildICmp(builder, LLVMIntSLT, inputs[0], inputs[1], "");
    }
    return LLVMBuildSub(builder, LLVMBuildZExt(builder, greater, lowering->i32, ""),
                        LLVMBuildZExt(builder, less, lowering->i32, ""), "");
}

static LLVMValueRef lower_condition(const Lowering *lowering, const IrNode *node, LLVMValueRef *inputs) {
    if (type_is_floating(node->inputs[0]->type)) {
        LLVMRealPredicate predicate = node->op == IR_EQUAL  ? LLVMRealOEQ
                                      : node->op == IR_LESS ? LLVMRealOLT
                                                            : LLVMRealOLE;
        return LLVMBuildFCmp(lowering->builder, predicate, inputs[0], inputs[1], "");
    }
    LLVMIntPredicate predicate = node->op == IR_EQUAL  ? LLVMIntEQ
                                 : node->op == IR_LESS ? LLVMIntSLT
                                                       : LLVMIntULT;
    return LLVMBuildICmp(lowering->builder, predicate, inputs[0], inputs[1], "");
}

/* The same function as object_identity_hash. */
static LLVMValueRef lower_identity_hash(Lowering *lowering, LLVMValueRef reference) {
    if (lowering->is_quick)
        return call_leaf(lowering, RUNTIME_IDENTITY_HASH, lowering->i32, &reference, 1);
    pin_object(lowering, reference);
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef product = LLVMBuildMul(builder, LLVMBuildZExt(builder, reference, lowering->i64, ""),
                                        int64(lowering, (int64_t)IDENTITY_HASH_MULTIPLIER), "");
    LLVMValueRef hash =
        LLVMBuildTrunc(builder, LLVMBuildLShr(builder, product, int64(lowering, 33), ""), lowering->i32, "");
    LLVMValueRef fallback =
        LLVMBuildZExt(builder, LLVMBuildIsNotNull(builder, reference, ""), lowering->i32, "");
    return LLVMBuildSelect(builder, LLVMBuildIsNull(builder, hash, ""), fallback, hash, "");
}

/* What FastISel lacks, in other words. NULL for the rest. */
static LLVMValueRef spell_out(Lowering *lowering, const IrNode *node, LLVMValueRef *inputs) {
    if (node->op != IR_MIN && node->op != IR_MAX)
        return NULL;
    LLVMIntPredicate predicate = node->op == IR_MIN ? LLVMIntSLT : LLVMIntSGT;
    LLVMValueRef is_first = LLVMBuildICmp(lowering->builder, predicate, inputs[0], inputs[1], "");
    return LLVMBuildSelect(lowering->builder, is_first, inputs[0], inputs[1], "");
}

LLVMValueRef lower_arithmetic(Lowering *lowering, const IrNode *node) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef inputs[3] = {0};
    for (uint32_t i = 0; i < node->input_count; i++)
        inputs[i] = value_of(lowering, node->inputs[i]);
    LLVMValueRef spelt = lowering->is_quick ? spell_out(lowering, node, inputs) : NULL;
    if (spelt)
        return spelt;
    switch (node->op) {
    case IR_DIV:
    case IR_REM:
        if (!type_is_floating(node->type))
            return lower_division(lowering, node, inputs);
        return node->op == IR_DIV ? lower_direct(lowering, node, inputs)
                                  : lower_remainder(lowering, node, inputs);
    case IR_SHL:
    case IR_SHR:
    case IR_USHR: return lower_shift(lowering, node, inputs);
    case IR_NEG:
        return type_is_floating(node->type) ? LLVMBuildFNeg(builder, inputs[0], "")
                                            : LLVMBuildNeg(builder, inputs[0], "");
    case IR_MUL_HIGH: return lower_multiply_high(lowering, inputs);
    case IR_CONVERT: return lower_conversion(lowering, node, inputs[0]);
    case IR_BITS: return LLVMBuildBitCast(builder, inputs[0], type_of(lowering, node->type), "");
    case IR_COMPARE: return lower_compare(lowering, node, inputs);
    case IR_SELECT: return LLVMBuildSelect(builder, inputs[0], inputs[1], inputs[2], "");
    case IR_EQUAL:
    case IR_LESS:
    case IR_LESS_EQUAL:
    case IR_BELOW: return lower_condition(lowering, node, inputs);
    case IR_NOT: return LLVMBuildNot(builder, inputs[0], "");
    case IR_IDENTITY_HASH: return lower_identity_hash(lowering, inputs[0]);
    default:
        if (node->op == IR_ADD && node->hints & IR_NO_OVERFLOW)
            return LLVMBuildNSWAdd(builder, inputs[0], inputs[1], "");
        return lower_direct(lowering, node, inputs);
    }
}
