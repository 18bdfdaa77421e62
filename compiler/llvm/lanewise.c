/* The operations of compiler/ir/vectors.h. LLVM splits or widens a vector that no register fits. */
#include "compiler/llvm/lowering.h"

/* clang-format off */
static const Direct direct[LANE_OP_COUNT] = {
    [LANE_ADD] = {LLVMAdd, LLVMFAdd},
    [LANE_SUB] = {LLVMSub, LLVMFSub},
    [LANE_MUL] = {LLVMMul, LLVMFMul},
    [LANE_DIV] = {LLVMSDiv, LLVMFDiv},
    [LANE_AND] = {LLVMAnd},
    [LANE_OR] = {LLVMOr},
    [LANE_XOR] = {LLVMXor},
    [LANE_SHL] = {LLVMShl},
    [LANE_SHR] = {LLVMAShr},
    [LANE_USHR] = {LLVMLShr},
    [LANE_ABS] = {.integer_intrinsic = "llvm.abs", .floating_intrinsic = "llvm.fabs", .takes_poison_flag = true},
    [LANE_MIN] = {.integer_intrinsic = "llvm.smin", .floating_intrinsic = "llvm.minimum"},
    [LANE_MAX] = {.integer_intrinsic = "llvm.smax", .floating_intrinsic = "llvm.maximum"},
    [LANE_SQRT] = {.floating_intrinsic = "llvm.sqrt"},
    [LANE_FMA] = {.floating_intrinsic = "llvm.fma"},
    [LANE_UNSIGNED_MIN] = {.integer_intrinsic = "llvm.umin"},
    [LANE_UNSIGNED_MAX] = {.integer_intrinsic = "llvm.umax"},
    [LANE_SATURATED_ADD] = {.integer_intrinsic = "llvm.sadd.sat"},
    [LANE_SATURATED_SUB] = {.integer_intrinsic = "llvm.ssub.sat"},
    [LANE_SATURATED_UADD] = {.integer_intrinsic = "llvm.uadd.sat"},
    [LANE_SATURATED_USUB] = {.integer_intrinsic = "llvm.usub.sat"},
    [LANE_ROTATE_LEFT] = {.integer_intrinsic = "llvm.fshl"},
    [LANE_ROTATE_RIGHT] = {.integer_intrinsic = "llvm.fshr"},
    [LANE_BIT_COUNT] = {.integer_intrinsic = "llvm.ctpop"},
    [LANE_LEADING_ZEROS] = {.integer_intrinsic = "llvm.ctlz", .takes_poison_flag = true},
    [LANE_TRAILING_ZEROS] = {.integer_intrinsic = "llvm.cttz", .takes_poison_flag = true},
    [LANE_REVERSE_BITS] = {.integer_intrinsic = "llvm.bitreverse"},
    [LANE_SWAP_BYTES] = {.integer_intrinsic = "llvm.bswap"},
};

static const struct {
    LLVMIntPredicate integer;
    LLVMRealPredicate floating;
} predicates[LANE_OP_COUNT] = {
    [LANE_EQUAL] = {LLVMIntEQ, LLVMRealOEQ},
    [LANE_LESS] = {LLVMIntSLT, LLVMRealOLT},
    [LANE_LESS_EQUAL] = {LLVMIntSLE, LLVMRealOLE},
    [LANE_BELOW] = {LLVMIntULT},
    [LANE_BELOW_EQUAL] = {LLVMIntULE},
};
/* clang-format on */

/* LLVM leaves two divisions undefined. So a divisor of -1 or 0 becomes 1, and the first has its result
 * negated.
 */
static LLVMValueRef lower_division(Lowering *lowering, JavaType type, LLVMValueRef *inputs) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef by_minus_one =
        LLVMBuildICmp(builder, LLVMIntEQ, inputs[1], constant_lanes(lowering, type, -1), "");
    LLVMValueRef is_unsafe = LLVMBuildOr(builder, by_minus_one, LLVMBuildIsNull(builder, inputs[1], ""), "");
    LLVMValueRef divisor =
        LLVMBuildSelect(builder, is_unsafe, constant_lanes(lowering, type, 1), inputs[1], "");
    return LLVMBuildSelect(builder, by_minus_one, LLVMBuildNeg(builder, inputs[0], ""),
                           LLVMBuildSDiv(builder, inputs[0], divisor, ""), "");
}

/* llvm.fptosi.sat would take the lanes one by one. A lane that is out of range is poison until it is
 * replaced. */
static LLVMValueRef to_saturated_integers(const Lowering *lowering, JavaType from, LLVMValueRef value,
                                          JavaType to) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMTypeRef floating = type_of(lowering, from);
    int64_t lowest = lane_type(to) == TYPE_LONG ? INT64_MIN : INT32_MIN;
    LLVMValueRef low = LLVMBuildSIToFP(builder, constant_lanes(lowering, to, lowest), floating, "");
    LLVMValueRef result = LLVMBuildFPToSI(builder, value, type_of(lowering, to), "");
    result = LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealOLE, value, low, ""),
                             constant_lanes(lowering, to, lowest), result, "");
    result = LLVMBuildSelect(builder,
                             LLVMBuildFCmp(builder, LLVMRealOGE, value, LLVMBuildFNeg(builder, low, ""), ""),
                             constant_lanes(lowering, to, ~lowest), result, "");
    return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealUNO, value, value, ""),
                           constant_lanes(lowering, to, 0), result, "");
}

static LLVMValueRef lower_cast(Lowering *lowering, const IrNode *node, LLVMValueRef value) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMTypeRef type = type_of(lowering, node->type);
    bool from_floating = type_is_floating(lane_type(node->inputs[0]->type));
    if (type_is_floating(lane_type(node->type)))
        return from_floating ? LLVMBuildFPCast(builder, value, type, "")
                             : LLVMBuildSIToFP(builder, value, type, "");
    if (from_floating)
        value = to_saturated_integers(lowering, node->inputs[0]->type, value,
                                      with_lanes_of(type_widened(lane_type(node->type)), node->type));
    return LLVMBuildIntCast2(builder, value, type, true, "");
}

static LLVMValueRef lower_resize(const Lowering *lowering, const IrNode *node, LLVMValueRef value) {
    unsigned count = lane_count(node->type), first_zero = lane_count(node->inputs[0]->type);
    LLVMValueRef sources[count];
    for (unsigned i = 0; i < count; i++)
        sources[i] = int32(lowering, i < first_zero ? i : first_zero);
    return LLVMBuildShuffleVector(lowering->builder, value, LLVMConstNull(LLVMTypeOf(value)),
                                  LLVMConstVector(sources, count), "");
}

/* NULL for the operations that have a row in `direct`, whose inputs this may prepare. */
static LLVMValueRef lower_special(Lowering *lowering, const IrNode *node, LLVMValueRef *inputs) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMTypeRef type = type_of(lowering, node->type);
    JavaType lane = lane_type(node->inputs[0]->type);
    bool floating = type_is_floating(lane);
    switch ((LaneOp)node->number) {
    case LANE_DIV: return floating ? NULL : lower_division(lowering, node->type, inputs);
    case LANE_NEG:
        return floating ? LLVMBuildFNeg(builder, inputs[0], "") : LLVMBuildNeg(builder, inputs[0], "");
    case LANE_NOT: return LLVMBuildNot(builder, inputs[0], "");
    case LANE_SWAP_BYTES: return lane == TYPE_BYTE ? inputs[0] : NULL;
    case LANE_SHL ... LANE_USHR:
        inputs[1] = LLVMBuildAnd(builder, inputs[1],
                                 constant_lanes(lowering, node->type, (8 << type_size_shift(lane)) - 1), "");
        return NULL;
    case LANE_ROTATE_LEFT:
    case LANE_ROTATE_RIGHT:
        return lower_by_row(lowering, &direct[node->number], false,
                            (LLVMValueRef[]){inputs[0], inputs[0], inputs[1]}, 3);
    case LANE_EQUAL ... LANE_BELOW_EQUAL:
        return floating ? LLVMBuildFCmp(builder, predicates[node->number].floating, inputs[0], inputs[1], "")
                        : LLVMBuildICmp(builder, predicates[node->number].integer, inputs[0], inputs[1], "");
    case LANE_SELECT: return LLVMBuildSelect(builder, inputs[0], inputs[1], inputs[2], "");
    case LANE_CONVERT: return lower_cast(lowering, node, inputs[0]);
    case LANE_ZERO_EXTEND: return LLVMBuildZExt(builder, inputs[0], type, "");
    case LANE_BITS: return LLVMBuildBitCast(builder, inputs[0], type, "");
    case LANE_RESIZE: return lower_resize(lowering, node, inputs[0]);
    case LANE_PERMUTE: return lower_permute(lowering, node->type, inputs[0], inputs[1]);
    case LANE_COMPRESS:
        inputs[2] = LLVMConstNull(type);
        return call_intrinsic(lowering, "llvm.experimental.vector.compress", &type, 1, inputs, 3);
    default: return NULL;
    }
}

LLVMValueRef lower_lanewise(Lowering *lowering, const IrNode *node) {
    LLVMValueRef inputs[3] = {0};
    for (uint32_t i = 0; i < node->input_count; i++)
        inputs[i] = value_of(lowering, node->inputs[i]);
    return lower_special(lowering, node, inputs)
               ?: lower_by_row(lowering, &direct[node->number], type_is_floating(lane_type(node->type)),
                               inputs, node->input_count);
}
