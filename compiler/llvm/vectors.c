/* Making vectors, and taking them apart. A mask is a vector of i1. */
#include "compiler/llvm/lowering.h"
#include "compiler/llvm/target.h"

static LLVMValueRef splat(const Lowering *lowering, JavaType type, LLVMValueRef lane) {
    LLVMValueRef poison = LLVMGetPoison(type_of(lowering, type));
    LLVMValueRef first = LLVMBuildInsertElement(lowering->builder, poison, lane, int32(lowering, 0), "");
    return LLVMBuildShuffleVector(lowering->builder, first, poison,
                                  LLVMConstNull(LLVMVectorType(lowering->i32, lane_count(type))), "");
}

static LLVMTypeRef type_of_lane(const Lowering *lowering, JavaType type) {
    return LLVMGetElementType(type_of(lowering, type));
}

LLVMValueRef constant_lanes(const Lowering *lowering, JavaType type, int64_t value) {
    return splat(lowering, type, LLVMConstInt(type_of_lane(lowering, type), (uint64_t)value, true));
}

static LLVMValueRef iota(const Lowering *lowering, JavaType type) {
    LLVMTypeRef lane = type_of_lane(lowering, type);
    LLVMValueRef lanes[lane_count(type)];
    for (unsigned i = 0; i < lane_count(type); i++)
        lanes[i] = type_is_floating(lane_type(type)) ? LLVMConstReal(lane, i) : LLVMConstInt(lane, i, false);
    return LLVMConstVector(lanes, lane_count(type));
}

static LLVMValueRef as_lane(Lowering *lowering, JavaType type, const IrNode *number) {
    return LLVMBuildTruncOrBitCast(lowering->builder, value_of(lowering, number),
                                   type_of_lane(lowering, type), "");
}

/* For an `extract_lane` or an `insert_lane`. An index out of range would give poison. */
static LLVMValueRef lane_index(Lowering *lowering, const IrNode *node) {
    return LLVMBuildAnd(lowering->builder, value_of(lowering, node->inputs[1]),
                        int32(lowering, lane_count(node->inputs[0]->type) - 1), "");
}

/* The API leaves the order of a sum or a product open. Its Java code starts a sum from +0. */
static LLVMValueRef reduce(Lowering *lowering, LaneOp op, JavaType type, LLVMValueRef value) {
    static const char *const intrinsics[LANE_OP_COUNT][2] = {
        [LANE_ADD] = {"llvm.vector.reduce.add", "llvm.vector.reduce.fadd"},
        [LANE_MUL] = {"llvm.vector.reduce.mul", "llvm.vector.reduce.fmul"},
        [LANE_MIN] = {"llvm.vector.reduce.smin", "llvm.vector.reduce.fminimum"},
        [LANE_MAX] = {"llvm.vector.reduce.smax", "llvm.vector.reduce.fmaximum"},
        [LANE_AND] = {"llvm.vector.reduce.and"},
        [LANE_OR] = {"llvm.vector.reduce.or"},
        [LANE_XOR] = {"llvm.vector.reduce.xor"},
    };
    bool floating = type_is_floating(lane_type(type));
    LLVMTypeRef overload = LLVMTypeOf(value);
    if (!floating || op == LANE_MIN || op == LANE_MAX)
        return call_intrinsic(lowering, intrinsics[op][floating], &overload, 1, &value, 1);
    LLVMValueRef arguments[] = {LLVMConstReal(type_of_lane(lowering, type), op == LANE_MUL), value};
    LLVMValueRef result = call_intrinsic(lowering, intrinsics[op][floating], &overload, 1, arguments, 2);
    LLVMSetFastMathFlags(result, LLVMFastMathAllowReassoc);
    return result;
}

static LLVMValueRef call_vector_function(Lowering *lowering, const IrNode *node) {
    unsigned count = node->input_count - 1;
    LLVMValueRef arguments[count];
    LLVMTypeRef type = type_of(lowering, node->type), parameters[count];
    for (unsigned i = 0; i < count; i++) {
        arguments[i] = value_of(lowering, node->inputs[i + 1]);
        parameters[i] = type;
    }
    target_pass_in_registers(lowering->function, vector_bytes(node->type));
    LLVMValueRef function =
        LLVMBuildIntToPtr(lowering->builder, value_of(lowering, node->inputs[0]), lowering->pointer, "");
    return LLVMBuildCall2(lowering->builder, LLVMFunctionType(type, parameters, count, false), function,
                          arguments, count, "");
}

/* With a bit for each lane. */
static LLVMTypeRef type_of_bits(const Lowering *lowering, JavaType mask) {
    return LLVMIntTypeInContext(lowering->context, lane_count(mask));
}

static LLVMValueRef take_apart(Lowering *lowering, const IrNode *node) {
    LLVMBuilderRef builder = lowering->builder;
    JavaType type = node->inputs[0]->type;
    LLVMValueRef value = value_of(lowering, node->inputs[0]);
    if (node->op == IR_BITS_OF_MASK)
        return LLVMBuildZExtOrBitCast(
            builder, LLVMBuildBitCast(builder, value, type_of_bits(lowering, type), ""), lowering->i64, "");
    LLVMValueRef lane = node->op == IR_REDUCE
                            ? reduce(lowering, (LaneOp)node->number, type, value)
                            : LLVMBuildExtractElement(builder, value, lane_index(lowering, node), "");
    return widen_loaded(lowering, lane, node->narrow_type);
}

LLVMValueRef lower_vector_operation(Lowering *lowering, const IrNode *node) {
    LLVMBuilderRef builder = lowering->builder;
    switch (node->op) {
    case IR_IOTA: return iota(lowering, node->type);
    case IR_SPLAT: return splat(lowering, node->type, as_lane(lowering, node->type, node->inputs[0]));
    case IR_LANEWISE: return lower_lanewise(lowering, node);
    case IR_VECTOR_CALL: return call_vector_function(lowering, node);
    case IR_INSERT_LANE:
        return LLVMBuildInsertElement(builder, value_of(lowering, node->inputs[0]),
                                      as_lane(lowering, node->type, node->inputs[2]),
                                      lane_index(lowering, node), "");
    case IR_MASK_OF_BITS: {
        LLVMValueRef bits = LLVMBuildTruncOrBitCast(builder, value_of(lowering, node->inputs[0]),
                                                    type_of_bits(lowering, node->type), "");
        return LLVMBuildBitCast(builder, bits, type_of(lowering, node->type), "");
    }
    default: return take_apart(lowering, node);
    }
}
