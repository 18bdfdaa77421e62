/* The operand stack and the local variables, as instructions change them. */
#include "vm/verify/checker.h"

VerifyType state_type(const Checker *checker, VerifyType stored) {
    const MethodCheck *method = &checker->method;
    uint64_t since = method->state.frame_entered_at;
    if (stored == VERIFY_UNINITIALIZED_THIS && method->state.this_constructed_at > since)
        return checker->this_type;
    if (!type_is_new(stored) || method->places[type_new_offset(stored)].constructed_at <= since)
        return stored;
    unsigned class_index = read_u2(method->code.bytecode.data + type_new_offset(stored) + 1);
    return type_named(pool_text(checker->file, class_index));
}

void push_slot(Checker *checker, VerifyType type) {
    State *state = &checker->method.state;
    if (LIKELY(state->depth < checker->method.code.max_stack)) {
        checker->stack[state->depth++] = (StackSlot){type, ++state->clock};
        return;
    }
    explain(checker, "Exceeded max stack size.");
    fail_unsound(checker, "Operand stack overflow");
}

void push(Checker *checker, VerifyType type) {
    push_slot(checker, type);
    if (type_is_wide(type))
        push_slot(checker, type_wide_end(type));
}

bool fail_operand(Checker *checker, VerifyType type, VerifyType target, const char *message) {
    explain_mismatch(checker, ON_STACK, checker->method.state.depth, type, target);
    return fail_unsound(checker, "%s", message);
}

static bool has_operands(Checker *checker, unsigned slots) {
    if (LIKELY(checker->method.state.depth >= slots))
        return true;
    explain(checker, "Attempt to pop empty stack.");
    return fail_unsound(checker, "Operand stack underflow");
}

VerifyType pop_slot(Checker *checker, VerifyType target) {
    State *state = &checker->method.state;
    if (!has_operands(checker, 1))
        return VERIFY_TOP;
    VerifyType type = checker->stack[--state->depth].type;
    if (type == target)
        return type;
    type = state_type(checker, type);
    if (!type_is_assignable(checker, type, target))
        fail_operand(checker, type, target, "Bad type on operand stack");
    return type;
}

VerifyType pop(Checker *checker, VerifyType target) {
    if (type_is_wide(target) && has_operands(checker, 2))
        pop_slot(checker, type_wide_end(target));
    return pop_slot(checker, target);
}

static bool fail_local_index(Checker *checker, unsigned slot, const char *message) {
    explain(checker, "Local index %u is invalid", slot);
    return fail_unsound(checker, "%s", message);
}

static bool has_local(Checker *checker, unsigned slot) {
    return LIKELY(slot < checker->method.code.max_locals) ||
           fail_local_index(checker, slot, "Local variable table overflow");
}

static VerifyType load_slot(Checker *checker, unsigned slot, VerifyType target) {
    VerifyType type = state_type(checker, locals_get(checker->method.state.locals, slot));
    if (!type_is_assignable(checker, type, target)) {
        explain_mismatch(checker, IN_LOCALS, slot, type, target);
        fail_unsound(checker, "Bad local variable type");
    }
    return type;
}

VerifyType load_local(Checker *checker, unsigned slot, VerifyType target) {
    if (!type_is_wide(target))
        return has_local(checker, slot) ? load_slot(checker, slot, target) : VERIFY_TOP;
    if (slot + 1 >= checker->method.state.local_count) {
        fail_local_index(checker, slot, "get long/double overflows locals");
    } else {
        load_slot(checker, slot, target);
        load_slot(checker, slot + 1, type_wide_end(target));
    }
    return target;
}

static void set_slot(MethodCheck *method, unsigned slot, VerifyType type) {
    method->state.locals = locals_with(&method->store, method->state.locals, slot, type);
}

void store_local(Checker *checker, unsigned slot, VerifyType type) {
    MethodCheck *method = &checker->method;
    unsigned last = slot + type_is_wide(type);
    if (has_failed(checker) || !has_local(checker, last))
        return;
    if (last >= method->state.local_count)
        method->state.local_count = last + 1;
    /* A long or double that loses one half loses both. */
    if (type_is_wide_end(locals_get(method->state.locals, slot)))
        set_slot(method, slot - 1, VERIFY_TOP);
    if (type_is_wide(locals_get(method->state.locals, last)))
        set_slot(method, last + 1, VERIFY_TOP);
    set_slot(method, slot, type);
    if (last != slot)
        set_slot(method, last, type_wide_end(type));
}

/* Only dead code can hold an earlier object from the same `new`: on the first pass there is none. */
void push_new_object(Checker *checker) {
    MethodCheck *method = &checker->method;
    if (method->places[method->at].constructed_at > method->state.frame_entered_at) {
        method->places[method->at].constructed_at = 0;
        method->state.constructions = ++method->state.clock;
    }
    push(checker, type_made_at(method->at));
}

void note_construction(Checker *checker, VerifyType uninitialized) {
    State *state = &checker->method.state;
    state->constructions = ++state->clock;
    if (type_is_new(uninitialized)) {
        checker->method.places[type_new_offset(uninitialized)].constructed_at = state->clock;
    } else {
        state->this_constructed_at = state->clock;
        state->this_is_uninitialized = false;
    }
}

void enter_frame(Checker *checker, const MapFrame *frame) {
    State *state = &checker->method.state;
    *state = (State){
        .locals = frame->locals,
        .local_count = frame->local_count,
        .this_is_uninitialized = frame->this_is_uninitialized,
        .clock = state->clock + 1,
        .frame_entered_at = state->clock + 1,
    };
    for (uint32_t i = 0; i < frame->depth; i++)
        push_slot(checker, frame->stack[i]);
}
