/* Boxing vectors, and the nodes that several of their intrinsics need. */
#include "compiler/intrinsics/vectors/vector_call.h"

IrNode *unbox_vector(Builder *builder, IrNode *object, VectorClass class) {
    guard_exact_class(builder, object, class.symbol);
    return BUILD(builder, IR_VECTOR_UNBOX, class.type, object);
}

bool return_boxed(VectorCall *call, VectorClass class, IrNode *lanes) {
    Builder *builder = call->builder;
    IrNode *box =
        IR_NODE(builder->graph, IR_VECTOR_BOX, TYPE_REFERENCE, ir_symbol_node(builder->graph, class.symbol),
                class_node(builder, query_primitive_array_class(lane_type(class.type))), lanes);
    box->facts = (RefFacts){class.symbol, .is_exact = true, .non_null = true};
    builder->has_allocated = true;
    /* The lanes are stored after the allocation, so a frame that deoptimizes there starts the call again. */
    call->result = build_site(builder, box, false);
    return true;
}

static JavaType bits_type(JavaType lane) {
    return type_size_shift(lane) == 3 ? TYPE_LONG : TYPE_INT;
}

bool return_lane(VectorCall *call, IrNode *node) {
    Builder *builder = call->builder;
    node->narrow_type = lane_type(node->inputs[0]->type);
    node->type = type_widened(node->narrow_type);
    IrNode *value = build(builder, node);
    if (type_is_floating(value->type))
        value = BUILD(builder, IR_BITS, bits_type(value->type), value);
    call->result = emit_convert(&builder->emitter, value, TYPE_LONG);
    return true;
}

IrNode *lane_from_bits(const VectorCall *call, JavaType vector, IrNode *bits) {
    JavaType lane = lane_type(vector);
    bits = emit_convert(&call->builder->emitter, bits, bits_type(lane));
    return type_is_floating(lane) ? BUILD(call->builder, IR_BITS, lane, bits) : bits;
}

IrNode *build_lanewise(const VectorCall *call, LaneOp op, JavaType type, size_t count,
                       IrNode *const *inputs) {
    IrNode *node = ir_new_node(call->builder->graph, IR_LANEWISE, type, count, inputs);
    node->number = op;
    return build(call->builder, node);
}

IrNode *build_iota(const VectorCall *call, JavaType type) {
    return build(call->builder, ir_new_node(call->builder->graph, IR_IOTA, type, 0, NULL));
}

IrNode *build_splat(const VectorCall *call, JavaType type, IrNode *number) {
    JavaType wide = type_widened(lane_type(type));
    if (number->type != wide)
        number = emit_convert(&call->builder->emitter, number, wide);
    return BUILD(call->builder, IR_SPLAT, type, number);
}

IrNode *splat_of_bits(const VectorCall *call, JavaType type, int64_t bits) {
    return build_splat(call, type, ir_constant(call->builder->graph, type_widened(lane_type(type)), bits));
}

IrNode *cast_lanes(const VectorCall *call, IrNode *vector, JavaType type) {
    return vector->type == type ? vector : LANEWISE(call, LANE_CONVERT, type, vector);
}

IrNode *under_mask(const VectorCall *call, IrNode *chosen, IrNode *otherwise) {
    return call->mask ? LANEWISE(call, LANE_SELECT, chosen->type, call->mask, chosen, otherwise) : chosen;
}
