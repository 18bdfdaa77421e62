/* Quick code keeps up the profiles that the interpreter began. It names the counters by their addresses. */
#include "compiler/build/builder.h"

static IrNode *address_node(Builder *builder, const void *address) {
    return ir_constant(builder->graph, TYPE_LONG, (int64_t)(uintptr_t)address);
}

static void count(Builder *builder, const uint64_t *counter) {
    if (builder->counts)
        BUILD(builder, IR_COUNT, TYPE_VOID, address_node(builder, counter));
}

IrNode *new_counting_node(Builder *builder, IrOp poll_or_check_stack, bool counts) {
    if (!counts || !builder->counts)
        return ir_new_node(builder->graph, poll_or_check_stack, TYPE_VOID, 0, NULL);
    return IR_NODE(builder->graph, poll_or_check_stack, TYPE_VOID,
                   address_node(builder, builder->scope->code));
}

/* The calls matter only as the measure for the counts of branches. */
void count_inlined_call(Builder *builder, const Scope *callee) {
    if (callee->flow.block_count > 1)
        count(builder, query_call_counter(callee->code));
}

/* Choosing a counter takes fewer instructions and blocks than counting on each side. */
void count_branch(Builder *builder, IrNode *is_taken) {
    if (!builder->counts)
        return;
    const Scope *scope = builder->scope;
    bool is_negated = is_taken->op == IR_NOT;
    IrNode *counter =
        BUILD(builder, IR_SELECT, TYPE_LONG, is_negated ? is_taken->inputs[0] : is_taken,
              address_node(builder, query_branch_counter(scope->code, scope->position, !is_negated)),
              address_node(builder, query_branch_counter(scope->code, scope->position, is_negated)));
    BUILD(builder, IR_COUNT, TYPE_VOID, counter);
}

void count_case(Builder *builder, uint32_t target_index) {
    count(builder, query_switch_counter(builder->scope->code, builder->scope->position, target_index));
}

void count_class(Builder *builder, IrNode *object) {
    const Scope *scope = builder->scope;
    if (builder->counts)
        BUILD(builder, IR_COUNT_CLASS, TYPE_VOID,
              address_node(builder, query_type_counters(scope->code, scope->position)), object);
}
