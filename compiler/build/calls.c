/* Finding what a call runs, and then inlining it or calling it. */
#include "compiler/build/builder.h"
#include "compiler/intrinsics/intrinsics.h"

#include <string.h>

/* With other receivers about, a class is tested for only if it has this share of the calls. */
#define MIN_RECEIVER_SHARE 0.3

IrNode *build_call(Builder *builder, IrNode *target, const IrSymbol *declared, Arguments arguments) {
    JavaType result_type = current_instruction(builder)->type;
    IrNode *call = ir_new_node(builder->graph, IR_CALL, type_widened(result_type), arguments.count + 1, NULL);
    call->narrow_type = result_type;
    call->inputs[0] = target;
    for (uint32_t i = 0; i < arguments.count; i++)
        call->inputs[i + 1] = arguments.values[i];
    if (declared && result_type == TYPE_REFERENCE) {
        const MethodFacts *facts = &declared->method.facts;
        call->facts = declared_facts(builder, facts->holder, facts->result_descriptor);
    }
    build_site(builder, call, true);
    return result_type == TYPE_VOID ? NULL : call;
}

/* Method handles are trusted to get this right, but a path that never runs may hold anything. */
static bool signature_matches(const Builder *builder, const MethodFacts *callee, Arguments arguments) {
    if (callee->argument_count != arguments.count ||
        type_widened(callee->result_type) != type_widened(current_instruction(builder)->type))
        return false;
    for (uint32_t i = 0; i < arguments.count; i++) {
        if (type_widened(callee->argument_types[i]) != arguments.values[i]->type)
            return false;
    }
    return true;
}

/* Calls exactly this method, which takes `share` of the site's calls. */
static IrNode *build_direct(Builder *builder, Method *method, Arguments arguments, double share) {
    IrSymbol *callee = method_symbol(builder, method);
    if (signature_matches(builder, &callee->method.facts, arguments)) {
        IrNode *result;
        if (build_intrinsic(builder, callee, arguments.values, &result))
            return result;
        if (callee->method.facts.routine && !has_thrown_here(builder))
            return build_routine(builder, callee, arguments);
        if (should_inline(builder, callee, share)) {
            Scope scope = scope_new(builder, callee, 0);
            /* A quick frame can move to peak code only at a loop of its outermost method. */
            if (is_quick(builder) ? !scope.flow.has_loops : !scope.flow.is_irreducible) {
                count_inlined_call(builder, &scope);
                scope.caller = builder->scope;
                scope.caller_state = state_across(builder, builder->scope);
                scope.frequency = builder->scope->frequency * share;
                memcpy(scope.registers, arguments.values, arguments.count * sizeof(IrNode *));
                return build_scope(builder, &scope, 0);
            }
            flow_free(&scope.flow);
        }
    }
    return build_call(builder, ir_symbol_node(builder->graph, callee), callee, arguments);
}

static void guard_found(Builder *builder, IrNode *method) {
    IrNode *is_missing = BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, method, ir_int(builder->graph, 0));
    build_guard(builder, emit_not(&builder->emitter, is_missing));
}

static IrNode *build_table_call(Builder *builder, IrSymbol *method, Arguments arguments) {
    IrNode *class = build_class_of(builder, arguments.values[0]);
    IrNode *target = BUILD(builder, IR_FIND_METHOD, TYPE_INT, class, ir_symbol_node(builder->graph, method));
    if (method->method.holder->class.facts.is_interface)
        guard_found(builder, target);
    return build_call(builder, target, method, arguments);
}

/* The one method that the receiver's known class allows, if there is one. */
static Method *bind_statically(Builder *builder, IrSymbol *method, RefFacts receiver) {
    if (receiver.is_exact)
        return query_select(receiver.class->handle, method->handle);
    IrSymbol *bound = method->method.holder;
    if (receiver.class && !receiver.class->class.facts.is_interface &&
        builder->graph->is_subtype(receiver.class, bound))
        bound = receiver.class;
    if (bound->class.facts.is_interface)
        return NULL;
    Method *target = query_only_target(builder->query, bound->handle, method->handle);
    Class *only = target ? NULL : query_only_subtype(builder->query, bound->handle);
    return only ? query_select(only, method->handle) : target;
}

typedef struct Receiver {
    Class *class;
    Method *target;
    double count;
} Receiver;

typedef struct Receivers {
    Receiver seen[PROFILED_CLASSES]; /* The commonest first. */
    int count;
    double calls;
    bool are_all;
} Receivers;

static Receivers profiled_receivers(const Builder *builder, const IrSymbol *method, RefFacts facts) {
    TypeProfile profile = profile_types(builder->scope->code, builder->scope->position);
    Receivers receivers = {.calls = profile.other_count,
                           .are_all = builder->speculates && profile.other_count == 0};
    for (int i = 0; i < PROFILED_CLASSES && profile.classes[i]; i++) {
        Receiver receiver = {profile.classes[i], query_select(profile.classes[i], method->handle),
                             profile.counts[i] + 1.0};
        /* The profile is of all callers, and this one may rule some of its classes out. */
        if (facts.class && !query_is_subtype(receiver.class, facts.class->handle))
            continue;
        receivers.calls += receiver.count;
        if (!receiver.target) {
            receivers.are_all = false;
            continue;
        }
        int place = receivers.count++;
        for (; place > 0 && receivers.seen[place - 1].count < receiver.count; place--)
            receivers.seen[place] = receivers.seen[place - 1];
        receivers.seen[place] = receiver;
    }
    return receivers;
}

static bool is_worth_a_test(Builder *builder, const Receivers *receivers, const Receiver *receiver) {
    double share = receiver->count / receivers->calls;
    if (receivers->are_all && receivers->count == 1)
        return true;
    return (receivers->are_all || share >= MIN_RECEIVER_SHARE) &&
           should_inline(builder, method_symbol(builder, receiver->target), share);
}

static void keep_result(Builder *builder, Edge **results, IrNode *result) {
    if (builder->is_reachable)
        arrput(*results, suspend_path(builder, &result, 1));
}

static IrNode *build_by_profile(Builder *builder, IrSymbol *method, Arguments arguments,
                                Receivers receivers) {
    Edge *results = NULL;
    double remaining = receivers.calls;
    for (int i = 0; i < receivers.count && is_worth_a_test(builder, &receivers, &receivers.seen[i]); i++) {
        const Receiver *receiver = &receivers.seen[i];
        IrNode *class = build_class_of(builder, arguments.values[0]);
        IrNode *matches = BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, class, class_node(builder, receiver->class));
        if (ir_is_constant(matches, false))
            continue;
        remaining -= receiver->count;
        bool is_last = ir_is_constant(matches, true) || (receivers.are_all && i == receivers.count - 1);
        Edge others = {0};
        if (is_last)
            build_guard(builder, matches);
        else
            others = split_path(builder, matches, receiver->count, remaining + 1);
        keep_result(builder, &results,
                    build_direct(builder, receiver->target, arguments, receiver->count / receivers.calls));
        if (is_last)
            break;
        resume_path(builder, others);
    }
    if (builder->is_reachable)
        keep_result(builder, &results, build_table_call(builder, method, arguments));
    IrNode *result = NULL;
    merge_paths(builder, results, &result, 1);
    return result;
}

/* The profile at a method handle primitive says nothing of the receivers of the method that it calls. */
static IrNode *build_virtual(Builder *builder, Method *declared, Arguments arguments, bool has_profile) {
    IrSymbol *method = method_symbol(builder, declared);
    RefFacts facts = emitter_facts(&builder->emitter, arguments.values[0]);
    Method *target = method->method.facts.dispatch_index == NO_DISPATCH
                         ? declared
                         : bind_statically(builder, method, facts);
    if (target)
        return build_direct(builder, target, arguments, 1);
    if (has_profile)
        count_class(builder, arguments.values[0]);
    Receivers receivers = has_profile ? profiled_receivers(builder, method, facts) : (Receivers){0};
    return build_by_profile(builder, method, arguments, receivers);
}

/* A Method pointer's upper half is zero, so its field can be read as an int. */
static IrNode *load_member_target(Builder *builder, IrNode *member_name) {
    return build_hidden_load(builder, member_name, query_handle_layout().target, TYPE_INT);
}

static IrNode *build_invoke_basic(Builder *builder, Arguments arguments) {
    IrNode *handle = emitter_decide(&builder->emitter, arguments.values[0]);
    Method *target = ir_as_symbol(handle) ? query_handle_target(handle->symbol->object.ref) : NULL;
    if (target)
        return build_direct(builder, target, arguments, 1);
    HandleLayout layout = query_handle_layout();
    IrNode *form = build_hidden_load(builder, handle, layout.form, TYPE_REFERENCE);
    IrNode *entry = build_hidden_load(builder, form, layout.entry, TYPE_REFERENCE);
    return build_call(builder, load_member_target(builder, entry), NULL, arguments);
}

static IrNode *build_link_to(Builder *builder, CallKind kind, Arguments arguments) {
    IrNode *member = arguments.values[--arguments.count];
    build_null_check(builder, member);
    if (kind != CALL_LINK_TO_STATIC)
        build_null_check(builder, arguments.values[0]);
    bool selects = kind == CALL_LINK_TO_VIRTUAL || kind == CALL_LINK_TO_INTERFACE;
    Method *known = ir_as_symbol(member) ? query_member_target(member->symbol->object.ref) : NULL;
    if (known)
        return selects ? build_virtual(builder, known, arguments, false)
                       : build_direct(builder, known, arguments, 1);
    IrNode *target = load_member_target(builder, member);
    if (selects) {
        target =
            BUILD(builder, IR_FIND_METHOD, TYPE_INT, build_class_of(builder, arguments.values[0]), target);
        guard_found(builder, target);
    }
    return build_call(builder, target, NULL, arguments);
}

static Arguments read_arguments(Builder *builder, const Instruction *instruction, const CallTarget *target) {
    RegisterList list = instruction_list(builder->scope->code, instruction);
    Arguments arguments = {ARENA_NEW(&builder->graph->arena, IrNode *, list.count + 1), list.count};
    for (uint32_t i = 0; i < list.count; i++)
        arguments.values[i] = read_register(builder, list.registers[i]);
    if (target->appendix)
        arguments.values[arguments.count++] = object_node(builder, ref_encode(target->appendix));
    return arguments;
}

IrNode *build_invoke(Builder *builder, const Instruction *instruction) {
    const CallTarget *target = profile_call_target(builder->scope->code, builder->scope->position);
    if (!target) {
        build_deoptimize(builder);
        return NULL;
    }
    Arguments arguments = read_arguments(builder, instruction, target);
    if (instruction->op != OP_INVOKE_STATIC && instruction->op != OP_INVOKE_DYNAMIC)
        build_null_check(builder, arguments.values[0]);
    if (target->receiver_interface) {
        IrNode *interface = class_node(builder, target->receiver_interface);
        if (target->kind == CALL_INTERFACE)
            speculate_on_class(builder, arguments.values[0]);
        build_guard(builder, build_instance_of(builder, arguments.values[0], interface, false));
    }
    switch (target->kind) {
    case CALL_STATIC:
        build_initialize(builder, method_symbol(builder, target->method)->method.holder);
        return build_direct(builder, target->method, arguments, 1);
    case CALL_DIRECT: return build_direct(builder, target->method, arguments, 1);
    case CALL_VIRTUAL:
    case CALL_INTERFACE: return build_virtual(builder, target->method, arguments, true);
    case CALL_INVOKE_BASIC: return build_invoke_basic(builder, arguments);
    default: return build_link_to(builder, target->kind, arguments);
    }
}
