/* Math's exact arithmetic of ints. Its test for overflow is a range check, which can leave a counted loop. */
#include "compiler/intrinsics/intrinsics.h"

static bool exactly(Builder *builder, IntrinsicCall *call) {
    if (has_thrown_here(builder))
        return false;
    IrGraph *graph = builder->graph;
    IrOp op = (IrOp)call->variant;
    IrNode *left = call->arguments[0], *right = call->arguments[1];
    IrNode *wide = BUILD(builder, op, TYPE_LONG, emit_convert(&builder->emitter, left, TYPE_LONG),
                         emit_convert(&builder->emitter, right, TYPE_LONG));
    IrNode *from_lowest = BUILD(builder, IR_SUB, TYPE_LONG, wide, ir_constant(graph, TYPE_LONG, INT32_MIN));
    build_guard(builder,
                BUILD(builder, IR_BELOW, TYPE_BOOLEAN, from_lowest, ir_constant(graph, TYPE_LONG, 1ll << 32)),
                EXIT_FOR_RANGE);
    call->result = BUILD(builder, op, TYPE_INT, left, right);
    return true;
}

const Intrinsic exact_intrinsics[] = {
    {"java/lang/Math", "addExact", "(II)I", exactly, IR_ADD},
    {"java/lang/Math", "subtractExact", "(II)I", exactly, IR_SUB},
    {"java/lang/Math", "multiplyExact", "(II)I", exactly, IR_MUL},
    {0},
};
