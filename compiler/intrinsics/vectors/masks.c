/* Questions about a mask, which are answered from its bits, and the mask for the end of a range. */
#include "compiler/intrinsics/vectors/vector_call.h"

static IrNode *long_constant(const VectorCall *call, int64_t value) {
    return ir_constant(call->builder->graph, TYPE_LONG, value);
}

static IrNode *bits_of_mask(const VectorCall *call) {
    return BUILD(call->builder, IR_BITS_OF_MASK, TYPE_LONG, call->vectors[0]);
}

static bool return_number(VectorCall *call, IrNode *number) {
    call->result = emit_convert(&call->builder->emitter, number, type_widened(call->method->result_type));
    return true;
}

bool mask_test(VectorCall *call) {
    enum { ALL_TRUE = 2, ANY_TRUE = 4 };
    if (call->opcode != ALL_TRUE && call->opcode != ANY_TRUE)
        return false;
    uint64_t all = UINT64_MAX >> (64 - lane_count(call->class.type));
    IrNode *extreme = long_constant(call, call->opcode == ALL_TRUE ? (int64_t)all : 0);
    IrNode *is_extreme = BUILD(call->builder, IR_EQUAL, TYPE_BOOLEAN, bits_of_mask(call), extreme);
    return return_number(call, call->opcode == ALL_TRUE ? is_extreme
                                                        : emit_not(&call->builder->emitter, is_extreme));
}

bool mask_reduce(VectorCall *call) {
    Builder *builder = call->builder;
    IrNode *bits = bits_of_mask(call);
    switch (call->opcode) {
    case OPCODE_TO_LONG: return return_number(call, bits);
    case OPCODE_TRUE_COUNT: return return_number(call, BUILD(builder, IR_BIT_COUNT, TYPE_LONG, bits));
    case OPCODE_FIRST_TRUE:
        return return_number(call, BUILD(builder, IR_MIN, TYPE_LONG,
                                         BUILD(builder, IR_TRAILING_ZEROS, TYPE_LONG, bits),
                                         long_constant(call, lane_count(call->class.type))));
    case OPCODE_LAST_TRUE:
        return return_number(call, BUILD(builder, IR_SUB, TYPE_LONG, long_constant(call, 63),
                                         BUILD(builder, IR_LEADING_ZEROS, TYPE_LONG, bits)));
    default: return false;
    }
}

/* The library calls this only if the limit falls within the vector. */
bool mask_below_limit(VectorCall *call) {
    JavaType type = integral_vector_type(with_lanes_of(call->element, call->class.type));
    IrNode *room = BUILD(call->builder, IR_SUB, TYPE_LONG, call->scalars[1], call->scalars[0]);
    return return_boxed(
        call, call->class,
        LANEWISE(call, LANE_LESS, call->class.type, build_iota(call, type), build_splat(call, type, room)));
}
