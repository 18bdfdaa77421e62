/* Loads and stores, in an array or a segment. The library has checked each lane that takes part. */
#include "compiler/intrinsics/vectors/vector_call.h"

/* Those of the inputs that are NULL are left out. */
static IrNode *build_access(const VectorCall *call, IrOp op, JavaType type) {
    IrNode *wanted[] = {call->base, call->offset, call->vectors[0], call->other, call->mask};
    IrNode *inputs[COUNT_OF(wanted)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (wanted[i])
            inputs[count++] = wanted[i];
    }
    return build(call->builder, ir_new_node(call->builder->graph, op, type, count, inputs));
}

bool vector_load(VectorCall *call) {
    return return_boxed(call, call->class, build_access(call, IR_VECTOR_LOAD, call->class.type));
}

bool vector_store(VectorCall *call) {
    build_access(call, IR_VECTOR_STORE, TYPE_VOID);
    return true;
}

bool vector_gather(VectorCall *call) {
    return return_boxed(call, call->class, build_access(call, IR_GATHER, call->class.type));
}

bool vector_scatter(VectorCall *call) {
    build_access(call, IR_SCATTER, TYPE_VOID);
    return true;
}
