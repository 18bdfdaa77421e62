/* Finding what a call runs, and then inlining it or calling it. */
#include "compiler/build/builder.h"
#include "compiler/build/vector_api.h"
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

static IrNode *build_plain_call(Builder *builder, Callee callee, Arguments arguments, const char *reason) {
    note_decision(builder, callee, OUTCOME_CALLED, reason);
    return build_call(builder, ir_symbol_node(builder->graph, callee.method), callee.method, arguments);
}

static IrNode *inline_or_call(Builder *builder, Callee callee, Arguments arguments) {
    if (is_worth_waiting_for(builder, callee.method)) {
        note_decision(builder, callee, OUTCOME_EXIT, "the call has never run");
        build_deoptimize(builder, EXIT_FOR_UNLINKED);
        return NULL;
    }
    Verdict verdict = judge_inlining(builder, callee.method, callee.share);
    if (!verdict.inlines)
        return build_plain_call(builder, callee, arguments, verdict.reason);
    Scope scope = scope_new(builder, callee.method, 0);
    const char *objection = objection_to_flow(builder, &scope.flow);
    if (objection) {
        flow_free(&scope.flow);
        return build_plain_call(builder, callee, arguments, objection);
    }
    scope.number = note_decision(builder, callee, OUTCOME_INLINED, verdict.reason);
    count_inlined_call(builder, &scope);
    scope.caller = builder->scope;
    scope.caller_state = state_across(builder, builder->scope);
    scope.frequency = builder->scope->frequency * callee.share;
    memcpy(scope.registers, arguments.values, arguments.count * sizeof(IrNode *));
    return build_scope(builder, &scope, 0);
}

/* Calls exactly this method. */
static IrNode *build_direct(Builder *builder, Callee callee, Arguments arguments) {
    const MethodFacts *facts = &callee.method->method.facts;
    if (!signature_matches(builder, facts, arguments))
        return build_plain_call(builder, callee, arguments, "the signatures differ");
    IrNode *result;
    if (build_intrinsic(builder, callee.method, arguments.values, &result)) {
        note_decision(builder, callee, OUTCOME_INTRINSIC, "the compiler has its own IR for it");
        return result;
    }
    if (facts->marks & MARK_BLACKHOLE && !is_quick(builder)) {
        note_decision(builder, callee, OUTCOME_INTRINSIC, "it is a blackhole");
        for (uint32_t i = 0; i < arguments.count; i++)
            BUILD(builder, IR_CONSUME, TYPE_VOID, arguments.values[i]);
        return NULL;
    }
    if (facts->routine && !has_thrown_here(builder)) {
        note_decision(builder, callee, OUTCOME_ROUTINE, "a C function does its work");
        return build_routine(builder, callee.method, arguments);
    }
    return inline_or_call(builder, callee, arguments);
}

/* For a method that takes all of the site's calls. */
static IrNode *build_bound(Builder *builder, Method *method, CallBinding binding, Arguments arguments) {
    return build_direct(builder, (Callee){method_symbol(builder, method), binding, 1}, arguments);
}

static void note_unbound(const Builder *builder, CallOutcome outcome, const char *reason) {
    note_decision(builder, (Callee){.share = 1}, outcome, reason);
}

static void guard_found(Builder *builder, IrNode *method) {
    IrNode *is_missing = BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, method, ir_int(builder->graph, 0));
    build_guard(builder, emit_not(&builder->emitter, is_missing), EXIT_FOR_TYPE);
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
    TypeProfile profile = query_type_profile(builder->scope->code, builder->scope->position);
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

static Callee callee_for(Builder *builder, const Receivers *receivers, const Receiver *receiver) {
    return (Callee){method_symbol(builder, receiver->target), BOUND_BY_PROFILE,
                    receiver->count / receivers->calls};
}

static bool is_worth_a_test(Builder *builder, const Receivers *receivers, const Receiver *receiver) {
    if (receivers->are_all && receivers->count == 1)
        return true;
    if (!receivers->are_all && receiver->count / receivers->calls < MIN_RECEIVER_SHARE)
        return false;
    Callee callee = callee_for(builder, receivers, receiver);
    Verdict verdict = judge_inlining(builder, callee.method, callee.share);
    if (!verdict.inlines)
        note_decision(builder, callee, OUTCOME_UNTESTED, verdict.reason);
    return verdict.inlines;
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
            build_guard(builder, matches, EXIT_FOR_CLASS);
        else
            others = split_path(builder, matches, receiver->count, remaining + 1);
        keep_result(builder, &results,
                    build_direct(builder, callee_for(builder, &receivers, receiver), arguments));
        if (is_last)
            break;
        resume_path(builder, others);
    }
    if (builder->is_reachable) {
        Callee rest = {method, .share = receivers.count ? remaining / receivers.calls : 1};
        note_decision(builder, rest, OUTCOME_DISPATCHED,
                      receivers.count ? "no class that is left is worth a test" : "the profile has no class");
        keep_result(builder, &results, build_table_call(builder, method, arguments));
    }
    IrNode *result = NULL;
    merge_paths(builder, results, &result, 1);
    return result;
}

/* The profile at a method handle primitive says nothing of the receivers of the method that it calls. */
static IrNode *build_virtual(Builder *builder, Method *declared, Arguments arguments, bool has_profile) {
    IrSymbol *method = method_symbol(builder, declared);
    RefFacts facts = emitter_facts(&builder->emitter, arguments.values[0]);
    if (method->method.facts.dispatch_index == NO_DISPATCH)
        return build_bound(builder, declared, BOUND_STATICALLY, arguments);
    Method *target = bind_statically(builder, method, facts);
    if (target)
        return build_bound(builder, target, facts.is_exact ? BOUND_BY_EXACT_CLASS : BOUND_BY_HIERARCHY,
                           arguments);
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
        return build_bound(builder, target, BOUND_BY_HANDLE, arguments);
    note_unbound(builder, OUTCOME_DISPATCHED, "the method handle is not a constant");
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
                       : build_bound(builder, known, BOUND_BY_HANDLE, arguments);
    note_unbound(builder, OUTCOME_DISPATCHED, "the method handle is not a constant");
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
    const CallTarget *target =
        query_call_target(builder->query, builder->scope->code, builder->scope->position);
    if (!target) {
        note_unbound(builder, OUTCOME_EXIT, "the call has never run");
        build_deoptimize(builder, EXIT_FOR_UNLINKED);
        return NULL;
    }
    Arguments arguments = read_arguments(builder, instruction, target);
    if (instruction->op != OP_INVOKE_STATIC && instruction->op != OP_INVOKE_DYNAMIC)
        build_null_check(builder, arguments.values[0]);
    if (target->receiver_interface) {
        IrNode *interface = class_node(builder, target->receiver_interface);
        if (target->kind == CALL_INTERFACE)
            speculate_on_class(builder, arguments.values[0]);
        build_guard(builder, build_instance_of(builder, arguments.values[0], interface, false),
                    EXIT_FOR_TYPE);
    }
    switch (target->kind) {
    case CALL_STATIC:
        build_initialize(builder, method_symbol(builder, target->method)->method.holder);
        return build_bound(builder, target->method, BOUND_STATICALLY, arguments);
    case CALL_DIRECT: return build_bound(builder, target->method, BOUND_STATICALLY, arguments);
    case CALL_VIRTUAL:
    case CALL_INTERFACE: return build_virtual(builder, target->method, arguments, true);
    case CALL_INVOKE_BASIC: return build_invoke_basic(builder, arguments);
    default: return build_link_to(builder, target->kind, arguments);
    }
}
