/* Between numbers and lanes, and between lanes of one type and another. */
#include "compiler/build/vector_api.h"
#include "compiler/intrinsics/vectors/vector_call.h"

enum { BROADCASTS, HAS_A_BIT_FOR_EACH_LANE }; /* What fromBitsCoerced has for an opcode. */
enum { SMALLEST_REGISTER_BYTES = 16 };

static IrNode *mask_from(const VectorCall *call, IrNode *bits) {
    Builder *builder = call->builder;
    if (call->opcode == BROADCASTS) {
        IrNode *none = ir_constant(builder->graph, TYPE_LONG, 0);
        bits = BUILD(builder, IR_SELECT, TYPE_LONG, BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, bits, none), none,
                     ir_constant(builder->graph, TYPE_LONG, -1));
    }
    return BUILD(builder, IR_MASK_OF_BITS, call->class.type, bits);
}

bool vector_broadcast(VectorCall *call) {
    JavaType type = call->class.type;
    IrNode *bits = call->scalars[0];
    return return_boxed(call, call->class,
                        type == mask_type(type) ? mask_from(call, bits)
                                                : build_splat(call, type, lane_from_bits(call, type, bits)));
}

bool vector_add_index(VectorCall *call) {
    JavaType type = call->class.type;
    IrNode *steps =
        LANEWISE(call, LANE_MUL, type, build_iota(call, type), build_splat(call, type, call->scalars[0]));
    return return_boxed(call, call->class, LANEWISE(call, LANE_ADD, type, call->vectors[0], steps));
}

bool vector_extract(VectorCall *call) {
    return return_lane(
        call, IR_NODE(call->builder->graph, IR_EXTRACT_LANE, TYPE_VOID, call->vectors[0], call->scalars[0]));
}

bool vector_insert(VectorCall *call) {
    JavaType type = call->class.type;
    IrNode *lanes = BUILD(call->builder, IR_INSERT_LANE, type, call->vectors[0], call->scalars[0],
                          lane_from_bits(call, type, call->scalars[1]));
    return return_boxed(call, call->class, lanes);
}

static IrNode *resized(const VectorCall *call, IrNode *vector, unsigned count) {
    JavaType type = vector_type(lane_type(vector->type), count);
    return vector->type == type ? vector : LANEWISE(call, LANE_RESIZE, type, vector);
}

static IrNode *with_bits_as(const VectorCall *call, IrNode *vector, JavaType type) {
    return vector->type == type ? vector : LANEWISE(call, LANE_BITS, type, vector);
}

static IrNode *reinterpreted(const VectorCall *call, IrNode *vector, JavaType type) {
    if (vector_bytes(vector->type) != vector_bytes(type)) {
        vector = with_bits_as(call, vector, vector_type(TYPE_BYTE, vector_bytes(vector->type)));
        vector = resized(call, vector, vector_bytes(type));
    }
    return with_bits_as(call, vector, type);
}

/* Only the lanes that both have are converted, so no step is wider than the operand or the result. */
static IrNode *converted(const VectorCall *call, IrNode *vector, JavaType type) {
    if (lane_count(type) < lane_count(vector->type))
        vector = resized(call, vector, lane_count(type));
    JavaType common = with_lanes_of(lane_type(type), vector->type);
    bool zero_extends =
        call->opcode == OPCODE_UNSIGNED_CAST && vector_bytes(common) > vector_bytes(vector->type);
    vector =
        zero_extends ? LANEWISE(call, LANE_ZERO_EXTEND, common, vector) : cast_lanes(call, vector, common);
    return resized(call, vector, lane_count(type));
}

bool vector_convert(VectorCall *call) {
    IrNode *vector = call->vectors[0];
    JavaType type = call->other_class.type;
    if (type != vector->type && (lane_type(type) == TYPE_BOOLEAN || lane_type(vector->type) == TYPE_BOOLEAN))
        return false;
    if (call->opcode == OPCODE_CAST && vector_kind(call->other_class.symbol) == OF_SHUFFLES)
        return vector_to_shuffle(call);
    switch (call->opcode) {
    case OPCODE_CAST:
    case OPCODE_UNSIGNED_CAST: return return_boxed(call, call->other_class, converted(call, vector, type));
    case OPCODE_REINTERPRET: return return_boxed(call, call->other_class, reinterpreted(call, vector, type));
    default: return false;
    }
}

/* LLVM fails to compress a vector that is narrower than a register and, without AVX-512, one of floats. */
bool vector_compress(VectorCall *call) {
    if (call->opcode != OPCODE_COMPRESS || !call->mask)
        return false;
    JavaType type = call->class.type;
    unsigned room = vector_bytes(type) < SMALLEST_REGISTER_BYTES ? 2 * lane_count(type) : lane_count(type);
    IrNode *wide = resized(call, with_bits_as(call, call->vectors[0], integral_vector_type(type)), room);
    IrNode *packed = LANEWISE(call, LANE_COMPRESS, wide->type, wide, resized(call, call->mask, room));
    return return_boxed(call, call->class, with_bits_as(call, resized(call, packed, lane_count(type)), type));
}
