/* Checks, throws and handlers. A handler is compiled only for the places from which an exception has been
 * seen to come; from any other, the frame deoptimizes and the interpreter finds the handler. */
#include "compiler/build/builder.h"

/* The weight of an exceptional path, against 1 for the normal one. */
#define EXCEPTION_WEIGHT 0.001

static bool has_handler(const Scope *scope) {
    for (uint32_t i = 0; i < scope->code->catch_count; i++) {
        if (catch_covers(&scope->code->catches[i], scope->position))
            return true;
    }
    return false;
}

static Scope *next_scope_with_handler(Scope *scope) {
    while (scope && !has_handler(scope))
        scope = scope->caller;
    return scope;
}

static bool compiles_handlers(const Scope *scope) {
    return query_has_thrown(scope->code, scope->position);
}

static IrNode *vm_call(Builder *builder, RuntimeCall call, IrNode *first, IrNode *second) {
    IrNode *node =
        ir_new_node(builder->graph, IR_CALL_VM, TYPE_VOID, !!first + !!second, (IrNode *[]){first, second});
    node->number = call;
    return node;
}

static void end_unreachable(Builder *builder) {
    end_path(builder, ir_new_node(builder->graph, IR_UNREACHABLE, TYPE_VOID, 0, NULL));
}

/* Hands the exception to the VM: to the interpreter in `scope`, or with NULL to the method's caller. */
static void throw_out(Builder *builder, IrNode *exception, const Scope *scope) {
    IrNode *node = vm_call(builder, RUNTIME_THROW, exception, NULL);
    const Scope *outermost = builder->scope;
    while (outermost->caller)
        outermost = outermost->caller;
    /* Were the frame to deoptimize here, the outermost handlers would only decline the exception again. */
    node->state = state_across(builder, scope ? scope : outermost);
    node->state->on_exception = scope ? EXCEPTION_DEOPTIMIZES : EXCEPTION_PASSES;
    build(builder, node);
    end_unreachable(builder);
}

static void enter_handler(Builder *builder, Scope *scope, const CatchRange *range, IrNode *exception) {
    scope->registers[scope->code->register_count] = exception;
    jump_to(builder, scope, range->handler);
    scope->registers[scope->code->register_count] = NULL;
}

/* NULL if it is not yet resolved. */
static Class *caught_class(const Scope *scope, const CatchRange *range) {
    return range->class_index ? query_pool_class(scope->code, range->class_index)
                              : query_well_known(THE_OBJECT_CLASS);
}

/* Ends the path if a handler of this scope is sure to catch the exception. */
static void try_handlers(Builder *builder, Scope *scope, IrNode *exception) {
    for (uint32_t i = 0; i < scope->code->catch_count && builder->is_reachable; i++) {
        const CatchRange *range = &scope->code->catches[i];
        if (!catch_covers(range, scope->position))
            continue;
        Class *class = caught_class(scope, range);
        if (!class) {
            throw_out(builder, exception, scope);
            return;
        }
        IrNode *matches = build_instance_of(builder, exception, class_node(builder, class), true);
        if (ir_is_constant(matches, true)) {
            enter_handler(builder, scope, range, exception);
        } else if (!ir_is_constant(matches, false)) {
            Edge declined = split_path(builder, matches, 1, 1);
            enter_handler(builder, scope, range, exception);
            resume_path(builder, declined);
        }
    }
}

void build_throw(Builder *builder, IrNode *exception) {
    Scope *scope = next_scope_with_handler(builder->scope);
    for (; scope && compiles_handlers(scope); scope = next_scope_with_handler(scope->caller)) {
        try_handlers(builder, scope, exception);
        if (!builder->is_reachable)
            return;
    }
    throw_out(builder, exception, scope);
}

static void catch_pending(Builder *builder) {
    IrNode *exception = ir_new_node(builder->graph, IR_TAKE_EXCEPTION, TYPE_REFERENCE, 0, NULL);
    exception->facts =
        (RefFacts){class_symbol(builder, query_well_known(THE_THROWABLE_CLASS)), .non_null = true};
    build_throw(builder, build(builder, exception));
}

static ExceptionAction action_for(const Builder *builder, const IrNode *node) {
    const Scope *scope = next_scope_with_handler(builder->scope);
    if (!scope || node->op == IR_CHECK_STACK)
        return EXCEPTION_PASSES;
    bool is_call = node->op == IR_CALL || node->op == IR_CALL_VM;
    return is_call && compiles_handlers(scope) ? EXCEPTION_RETURNS : EXCEPTION_DEOPTIMIZES;
}

static IrNode *build_with_state(Builder *builder, IrNode *node, bool completes) {
    node->state = completes ? state_across(builder, builder->scope) : state_before(builder, builder->scope);
    node->state->on_exception = action_for(builder, node);
    return build(builder, node);
}

IrNode *build_site(Builder *builder, IrNode *node, bool completes) {
    build_with_state(builder, node, completes);
    if (node->state->on_exception == EXCEPTION_RETURNS) {
        IrNode *threw = build(builder, ir_new_node(builder->graph, IR_HAS_EXCEPTION, TYPE_BOOLEAN, 0, NULL));
        Edge returned = split_path(builder, threw, EXCEPTION_WEIGHT, 1);
        catch_pending(builder);
        resume_path(builder, returned);
    }
    return node;
}

/* A handler usually starts by moving the exception to a local variable. */
static bool reads_exception(const RegisterCode *code, uint32_t handler) {
    const Instruction *taking = &code->instructions[handler], *next = taking + 1;
    if (next->op != OP_MOVE || next->b != taking->a)
        return bit_is_set(live_before(code, handler + 1), taking->a);
    const uint64_t *live = live_before(code, handler + 2);
    return bit_is_set(live, taking->a) || bit_is_set(live, next->a);
}

/* Jumps to the handler for the thrower's exception if that never looks at it, so that none need be made. */
static bool enter_heedless_handler(Builder *builder, RuntimeCall thrower) {
    Scope *scope = next_scope_with_handler(builder->scope);
    const Class *thrown = query_thrown_class(thrower);
    for (uint32_t i = 0; scope && thrown && i < scope->code->catch_count; i++) {
        const CatchRange *range = &scope->code->catches[i];
        if (!catch_covers(range, scope->position))
            continue;
        const Class *caught = caught_class(scope, range);
        if (caught && !query_is_subtype(thrown, caught))
            continue;
        if (!caught || reads_exception(scope->code, range->handler))
            return false;
        enter_handler(builder, scope, range, ir_null(builder->graph));
        return true;
    }
    return false;
}

static ExitReason reason_for(RuntimeCall thrower) {
    switch (thrower) {
    case RUNTIME_THROW_NULL: return EXIT_FOR_NULL;
    case RUNTIME_THROW_INDEX: return EXIT_FOR_RANGE;
    case RUNTIME_THROW_DIVISION: return EXIT_FOR_DIVISOR;
    default: return EXIT_FOR_TYPE;
    }
}

void build_check(Builder *builder, IrNode *condition, RuntimeCall thrower, IrNode *first, IrNode *second) {
    if (!has_thrown_here(builder) || ir_is_constant(emitter_decide(&builder->emitter, condition), true)) {
        build_guard(builder, condition, reason_for(thrower));
        return;
    }
    Edge passed = split_path(builder, emit_not(&builder->emitter, condition), EXCEPTION_WEIGHT, 1);
    if (!enter_heedless_handler(builder, thrower)) {
        IrNode *node = build_with_state(builder, vm_call(builder, thrower, first, second), true);
        if (node->state->on_exception == EXCEPTION_RETURNS)
            catch_pending(builder);
        else
            end_unreachable(builder);
    }
    resume_path(builder, passed);
}

void build_null_check(Builder *builder, IrNode *reference) {
    IrNode *is_null = emit_is_null(&builder->emitter, reference);
    build_check(builder, emit_not(&builder->emitter, is_null), RUNTIME_THROW_NULL, NULL, NULL);
}
