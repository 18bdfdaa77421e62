#include "compiler/build/short_copies.h"

#include <sys/param.h>

void build_store_at(Builder *builder, ArrayPlace place, JavaType type, IrNode *value) {
    IrNode *store = IR_NODE(builder->graph, IR_STORE_RAW, TYPE_VOID, place.array, place.offset, value);
    store->narrow_type = type;
    store->hints |= IR_SPARES_FIELDS;
    build(builder, store);
}

static IrNode *build_load_at(Builder *builder, ArrayPlace place, JavaType type) {
    IrNode *load = IR_NODE(builder->graph, IR_LOAD_RAW, type_widened(type), place.array, place.offset);
    load->narrow_type = type;
    return build(builder, load);
}

static ArrayPlace further(Builder *builder, ArrayPlace place, int32_t bytes) {
    IrNode *distance = ir_constant(builder->graph, TYPE_LONG, bytes);
    return (ArrayPlace){place.array, BUILD(builder, IR_ADD, TYPE_LONG, place.offset, distance)};
}

/* In the widest steps that fit, so no element is split. The last may overlap the one before it. */
void build_short_copy(Builder *builder, ArrayPlace target, ArrayPlace source, int32_t size) {
    JavaType type = size >= 8 ? TYPE_LONG : size >= 4 ? TYPE_INT : size >= 2 ? TYPE_CHAR : TYPE_BYTE;
    int32_t step = 1 << type_size_shift(type);
    IrNode *values[MAX_SHORT_COPY / sizeof(int64_t)];
    for (int32_t i = 0; i * step < size; i++)
        values[i] = build_load_at(builder, further(builder, source, MIN(i * step, size - step)), type);
    for (int32_t i = 0; i * step < size; i++)
        build_store_at(builder, further(builder, target, MIN(i * step, size - step)), type, values[i]);
}
