/* Vectors in memory: in an array, a segment or a box. No access is taken to be aligned. Loads are frozen, as
 * those of elements are. */
#include "compiler/llvm/lowering.h"

static JavaType stored_type(JavaType type) {
    return type == mask_type(type) ? with_lanes_of(TYPE_BYTE, type) : type;
}

LLVMValueRef lanes_as_stored(Lowering *lowering, const IrNode *vector) {
    return LLVMBuildZExtOrBitCast(lowering->builder, value_of(lowering, vector),
                                  type_of(lowering, stored_type(vector->type)), "");
}

static LLVMValueRef load_lanes(const Lowering *lowering, JavaType type, LLVMValueRef address) {
    LLVMValueRef load = LLVMBuildLoad2(lowering->builder, type_of(lowering, stored_type(type)), address, "");
    LLVMSetAlignment(load, 1);
    return type == mask_type(type) ? LLVMBuildIsNotNull(lowering->builder, load, "") : load;
}

static void store_lanes(Lowering *lowering, const IrNode *vector, LLVMValueRef address) {
    LLVMSetAlignment(LLVMBuildStore(lowering->builder, lanes_as_stored(lowering, vector), address), 1);
}

static LLVMValueRef payload_lanes(const Lowering *lowering, LLVMValueRef box) {
    LLVMValueRef payload = load_atomic(lowering, lowering->i32,
                                       offset_by(lowering, object_pointer(lowering, box), VECTOR_PAYLOAD),
                                       LLVMAtomicOrderingUnordered);
    return offset_by(lowering, object_pointer(lowering, payload), ARRAY_DATA);
}

/* One address, or with indices one for each lane. */
static LLVMValueRef place_of(Lowering *lowering, const IrNode *node, JavaType type, const IrNode *indices) {
    LLVMValueRef offset = value_of(lowering, node->inputs[1]);
    LLVMValueRef start =
        LLVMBuildGEP2(lowering->builder, lowering->i8,
                      object_pointer(lowering, value_of(lowering, node->inputs[0])), &offset, 1, "");
    if (!indices)
        return start;
    LLVMValueRef each = value_of(lowering, indices);
    return LLVMBuildGEP2(lowering->builder, in_memory_type(lowering, lane_type(type)), start, &each, 1, "");
}

static LLVMValueRef lower_access(Lowering *lowering, const IrNode *node) {
    uint32_t next = 2;
    const IrNode *stored = ir_is(node, IR_WRITES) ? node->inputs[next++] : NULL;
    const IrNode *indices = node->op == IR_GATHER || node->op == IR_SCATTER ? node->inputs[next++] : NULL;
    const IrNode *mask = next < node->input_count ? node->inputs[next] : NULL;
    JavaType type = stored ? stored->type : node->type;
    LLVMValueRef place = place_of(lowering, node, type, indices);
    if (!mask && !indices && !stored)
        return load_lanes(lowering, type, place);
    if (!mask && !indices) {
        store_lanes(lowering, stored, place);
        return NULL;
    }
    LLVMTypeRef overloads[] = {type_of(lowering, type), LLVMTypeOf(place)};
    LLVMValueRef chosen =
        mask ? value_of(lowering, mask) : LLVMConstAllOnes(type_of(lowering, mask_type(type)));
    if (!stored)
        return call_intrinsic(lowering, indices ? "llvm.masked.gather" : "llvm.masked.load", overloads, 2,
                              (LLVMValueRef[]){place, chosen, LLVMConstNull(overloads[0])}, 3);
    call_intrinsic(lowering, indices ? "llvm.masked.scatter" : "llvm.masked.store", overloads, 2,
                   (LLVMValueRef[]){value_of(lowering, stored), place, chosen}, 3);
    return NULL;
}

LLVMValueRef lower_vector_memory(Lowering *lowering, const IrNode *node) {
    if (node->op == IR_VECTOR_UNBOX)
        return load_lanes(lowering, node->type, payload_lanes(lowering, value_of(lowering, node->inputs[0])));
    if (node->op == IR_VECTOR_BOX) {
        LLVMValueRef box = allocate_vector_box(lowering, node);
        store_lanes(lowering, node->inputs[BOXED_VALUE], payload_lanes(lowering, box));
        return box;
    }
    LLVMValueRef loaded = lower_access(lowering, node);
    return loaded ? LLVMBuildFreeze(lowering->builder, loaded, "") : NULL;
}
