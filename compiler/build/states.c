/* Capturing interpreter states, and exiting to them. */
#include "compiler/build/builder.h"

static IrState *capture(Builder *builder, const Scope *scope, const uint64_t *live) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < scope->code->register_count; i++)
        count += scope->registers[i] && bit_is_set(live, i);
    IrState *state = ir_new_state(builder->graph, scope->caller_state, scope->method, scope->position, count);
    for (uint32_t i = 0, next = 0; next < count; i++) {
        if (scope->registers[i] && bit_is_set(live, i)) {
            state->registers[next] = i;
            state->values[next++] = scope->registers[i];
        }
    }
    return state;
}

IrState *state_before(Builder *builder, const Scope *scope) {
    return capture(builder, scope, live_before(scope->code, scope->position));
}

IrState *state_across(Builder *builder, const Scope *scope) {
    uint64_t live[scope->code->register_count / 64 + 1];
    live_across(scope->code, scope->position, live);
    IrState *state = capture(builder, scope, live);
    state->resumes_after = true;
    return state;
}

static IrState *checkpoint(Builder *builder) {
    if (!builder->checkpoint)
        builder->checkpoint = state_before(builder, builder->scope);
    return builder->checkpoint;
}

void build_guard(Builder *builder, IrNode *condition, ExitReason reason) {
    if (ir_is_constant(emitter_decide(&builder->emitter, condition), true))
        return;
    IrNode *guard = IR_NODE(builder->graph, IR_GUARD, TYPE_VOID, condition);
    guard->number = true;
    guard->exit_reason = reason;
    guard->state = checkpoint(builder);
    build(builder, guard);
}

void build_deoptimize(Builder *builder, ExitReason reason) {
    IrNode *exit = ir_new_node(builder->graph, IR_DEOPTIMIZE, TYPE_VOID, 0, NULL);
    exit->exit_reason = reason;
    exit->state = checkpoint(builder);
    end_path(builder, exit);
}

void note_restart(Builder *builder, const Scope *scope) {
    if (builder->has_allocated && !is_quick(builder))
        builder->restart = state_before(builder, scope);
}
