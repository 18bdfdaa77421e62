/* Calling a method's routine (vm/link/routine.h) in its place. */
#include "compiler/build/builder.h"

#define DECLINING_WEIGHT 0.01

static IrNode *build_attempt(Builder *builder, IrSymbol *callee, Arguments arguments) {
    IrOp op = callee->method.facts.routine->use <= ROUTINE_READS ? IR_READ_ROUTINE : IR_ROUTINE;
    JavaType type = callee->method.facts.result_type == TYPE_REFERENCE ? TYPE_REFERENCE : TYPE_LONG;
    IrNode *node = ir_new_node(builder->graph, op, type, arguments.count + 1, NULL);
    node->inputs[0] = ir_symbol_node(builder->graph, callee);
    for (uint32_t i = 0; i < arguments.count; i++) {
        IrNode *value = arguments.values[i];
        node->inputs[i + 1] = value->type == TYPE_DOUBLE ? BUILD(builder, IR_BITS, TYPE_LONG, value) : value;
    }
    return build(builder, node);
}

static IrNode *result_of(Builder *builder, IrNode *word, JavaType type) {
    if (type == TYPE_DOUBLE)
        return BUILD(builder, IR_BITS, TYPE_DOUBLE, word);
    if (type == TYPE_REFERENCE || type == TYPE_LONG)
        return word;
    return type == TYPE_VOID ? NULL : emit_convert(&builder->emitter, word, TYPE_INT);
}

IrNode *build_routine(Builder *builder, IrSymbol *callee, Arguments arguments) {
    const MethodFacts *facts = &callee->method.facts;
    IrNode *word = build_attempt(builder, callee, arguments);
    IrNode *result = result_of(builder, word, facts->result_type);
    if (facts->routine->use == ROUTINE_COMPUTES)
        return result;
    IrNode *declines =
        BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, word,
              ir_constant(builder->graph, word->type, word->type == TYPE_LONG ? ROUTINE_DECLINES : 0));
    IrNode *is_done = emit_not(&builder->emitter, declines);
    if (facts->routine->use != ROUTINE_TRIES) {
        build_guard(builder, is_done, EXIT_FOR_DECLINED);
        /* The guard's checkpoint lies before what the routine wrote. */
        if (facts->routine->use == ROUTINE_WRITES)
            builder->checkpoint = NULL;
        return result;
    }
    Edge *edges = NULL, declined = split_path(builder, is_done, 1, DECLINING_WEIGHT);
    arrput(edges, suspend_path(builder, &result, 1));
    resume_path(builder, declined);
    result = build_call(builder, ir_symbol_node(builder->graph, callee), callee, arguments);
    arrput(edges, suspend_path(builder, &result, 1));
    merge_paths(builder, edges, &result, 1);
    return result;
}
