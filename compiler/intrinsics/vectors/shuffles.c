/* Moving values between lanes. Where an index out of range is an error, the library has looked for one. */
#include "compiler/intrinsics/vectors/vector_call.h"

static IrNode *as_indices(const VectorCall *call, IrNode *vector) {
    return cast_lanes(call, vector, integral_vector_type(call->class.type));
}

static IrNode *permuted(const VectorCall *call, IrNode *vector, IrNode *indices) {
    return LANEWISE(call, LANE_PERMUTE, vector->type, vector, as_indices(call, indices));
}

static bool return_or_zero(VectorCall *call, IrNode *lanes) {
    return return_boxed(call, call->class, under_mask(call, lanes, splat_of_bits(call, lanes->type, 0)));
}

bool vector_rearrange(VectorCall *call) {
    return return_or_zero(call, permuted(call, call->vectors[0], call->other));
}

bool vector_select_from(VectorCall *call) {
    return return_or_zero(call, permuted(call, call->vectors[1], call->vectors[0]));
}

/* The library casts each index to an int, which keeps other bits of a large double than a long would. */
bool vector_select_from_two(VectorCall *call) {
    JavaType type = call->class.type;
    IrNode *indices = call->vectors[0];
    if (type_is_floating(call->element))
        indices = cast_lanes(call, indices, with_lanes_of(TYPE_INT, type));
    IrNode *upper_bit = LANEWISE(call, LANE_AND, indices->type, indices,
                                 splat_of_bits(call, indices->type, lane_count(type)));
    call->mask =
        LANEWISE(call, LANE_EQUAL, mask_type(type), upper_bit, splat_of_bits(call, indices->type, 0));
    return return_boxed(call, call->class,
                        under_mask(call, permuted(call, call->vectors[1], indices),
                                   permuted(call, call->vectors[2], indices)));
}

static IrNode *wrapped(const VectorCall *call, IrNode *indices) {
    JavaType type = indices->type;
    return LANEWISE(call, LANE_AND, type, indices, splat_of_bits(call, type, lane_count(type) - 1));
}

/* A shuffle holds an index that is out of range as a negative one. */
static IrNode *partly_wrapped(const VectorCall *call, IrNode *indices) {
    JavaType type = indices->type;
    IrNode *valid = wrapped(call, indices);
    IrNode *marked = LANEWISE(call, LANE_SUB, type, valid, splat_of_bits(call, type, lane_count(type)));
    return LANEWISE(call, LANE_SELECT, type, LANEWISE(call, LANE_EQUAL, mask_type(type), indices, valid),
                    valid, marked);
}

static bool return_shuffle(VectorCall *call, VectorClass class, IrNode *indices) {
    return return_boxed(call, class, cast_lanes(call, indices, class.type));
}

bool shuffle_iota(VectorCall *call) {
    JavaType type = call->class.type;
    bool wraps = call->opcode;
    /* Few enough lanes are worked out as ints, and the rest only where the upper bits cannot matter. */
    if (lane_count(type) * sizeof(int32_t) <= MAX_VECTOR_BYTES)
        type = with_lanes_of(TYPE_INT, type);
    else if (!wraps)
        return false;
    IrNode *steps =
        LANEWISE(call, LANE_MUL, type, build_iota(call, type), build_splat(call, type, call->scalars[1]));
    IrNode *indices = LANEWISE(call, LANE_ADD, type, steps, build_splat(call, type, call->scalars[0]));
    return return_shuffle(call, call->class, (wraps ? wrapped : partly_wrapped)(call, indices));
}

/* Up to JDK 21 the library calls this a cast to bytes. It casts each lane to an int, and takes that for an
 * index. */
bool vector_to_shuffle(VectorCall *call) {
    IrNode *indices = call->vectors[0];
    if (call->element != TYPE_BYTE && call->element != TYPE_SHORT)
        indices = cast_lanes(call, indices, with_lanes_of(TYPE_INT, indices->type));
    return return_shuffle(call, call->other_class, partly_wrapped(call, indices));
}

bool shuffle_to_vector(VectorCall *call) {
    return return_boxed(call, call->class, cast_lanes(call, call->other, call->class.type));
}
