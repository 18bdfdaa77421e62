/* The sweeps go forwards and stop early, so what a loop does later is not seen. That is all a message needs,
 * and makes it name locals and parameters as stock java does. */
#include "vm/interp/operand_sources.h"

#include "vm/classfile/constant_pool.h"
#include "vm/classfile/descriptor.h"

enum { TRACKED_LOCALS = 64 };

/* Stacks are immutable lists, which share their lower slots. */
typedef struct Slot {
    const struct Slot *below;
    int32_t source;
} Slot;

typedef struct SourceState {
    bool is_reached;
    const Slot *top;
    uint64_t stored_locals;
} SourceState;

static const Slot *push(OperandSources *sources, const Slot *below, int32_t source) {
    Slot *slot = ARENA_NEW(&sources->arena, Slot, 1);
    *slot = (Slot){below, source};
    return slot;
}

static const Slot *pop(const Slot *top, uint32_t count) {
    while (top && count-- > 0)
        top = top->below;
    return top;
}

static int32_t source_in(const Slot *top, uint32_t slot) {
    top = pop(top, slot);
    return top ? top->source : UNKNOWN_SOURCE;
}

static const Slot *merge_stacks(OperandSources *sources, const Slot *one, const Slot *other) {
    const Slot *top = NULL, **link = &top;
    for (; one && other && one != other; one = one->below, other = other->below) {
        *link = push(sources, NULL, one->source == other->source ? one->source : UNKNOWN_SOURCE);
        link = &((Slot *)*link)->below;
    }
    *link = one;
    return top;
}

/* Returns whether `at` is reached for the first time. */
static bool flow_to(OperandSources *sources, int64_t at, SourceState state) {
    SourceState *there = &sources->states[at];
    if (!there->is_reached) {
        *there = state;
        return true;
    }
    there->top = merge_stacks(sources, there->top, state.top);
    there->stored_locals |= state.stored_locals;
    return false;
}

static const Symbol *member_descriptor(const OperandSources *sources, uint32_t at) {
    return pool_member(sources->file, read_u2(sources->code.bytecode.data + at + 1)).descriptor;
}

static uint32_t letter_slots(char letter) {
    return type_slots(type_of_letter(letter));
}

static uint32_t parameter_slots(const Symbol *descriptor) {
    uint32_t slots = 0;
    for (const char *at = descriptor->text + 1; *at != ')'; at = descriptor_skip_type(at))
        slots += letter_slots(*at);
    return slots;
}

uint32_t slots_popped(const OperandSources *sources, uint32_t at) {
    uint8_t opcode = bytecode_opcode(sources->code.bytecode, at);
    switch (opcode) {
    case JVM_OPC_putstatic: return letter_slots(member_descriptor(sources, at)->text[0]);
    case JVM_OPC_putfield: return letter_slots(member_descriptor(sources, at)->text[0]) + 1;
    case JVM_OPC_invokestatic:
    case JVM_OPC_invokedynamic: return parameter_slots(member_descriptor(sources, at));
    case JVM_OPC_invokevirtual:
    case JVM_OPC_invokespecial:
    case JVM_OPC_invokeinterface: return parameter_slots(member_descriptor(sources, at)) + 1;
    case JVM_OPC_multianewarray: return sources->code.bytecode.data[at + 3];
    default: return (uint32_t)bytecode_info[opcode].pops;
    }
}

static uint32_t slots_pushed(const OperandSources *sources, uint32_t at) {
    uint8_t opcode = bytecode_opcode(sources->code.bytecode, at);
    if (bytecode_info[opcode].pushes != VARIES)
        return (uint32_t)bytecode_info[opcode].pushes;
    const Symbol *descriptor = member_descriptor(sources, at);
    return letter_slots(descriptor->text[0] == '(' ? *descriptor_result(descriptor) : descriptor->text[0]);
}

/* For a bytecode that only moves values: the slots that it pushes, from the lowest, by their old depth. */
static const char *shuffle_of(uint8_t opcode) {
    switch (opcode) {
    case JVM_OPC_checkcast: return "0";
    case JVM_OPC_swap: return "01";
    case JVM_OPC_dup: return "00";
    case JVM_OPC_dup_x1: return "010";
    case JVM_OPC_dup_x2: return "0210";
    case JVM_OPC_dup2: return "1010";
    case JVM_OPC_dup2_x1: return "10210";
    case JVM_OPC_dup2_x2: return "103210";
    default: return NULL;
    }
}

static SourceState state_after(OperandSources *sources, uint32_t at) {
    SourceState before = sources->states[at], after = before;
    uint8_t opcode = bytecode_opcode(sources->code.bytecode, at);
    const char *shuffle = shuffle_of(opcode);
    after.top = pop(before.top, slots_popped(sources, at));
    for (uint32_t i = 0, pushed = slots_pushed(sources, at); i < pushed; i++)
        after.top = push(sources, after.top, shuffle ? source_in(before.top, shuffle[i] - '0') : (int32_t)at);
    if (opcode >= JVM_OPC_istore && opcode <= JVM_OPC_astore_3) {
        uint32_t local = bytecode_local_access(sources->code.bytecode, at).local;
        uint64_t slots = bytecode_info[opcode].pops == 2 ? 3 : 1;
        after.stored_locals |= local < TRACKED_LOCALS ? slots << local : 0;
    }
    return after;
}

/* Returns whether another sweep may get further. */
static bool sweep(OperandSources *sources, uint32_t goal) {
    Bytes code = sources->code.bytecode;
    bool has_advanced = false;
    for (uint32_t at = 0, next; at < code.length; at = next) {
        next = at + bytecode_length(code, at);
        if (!sources->states[at].is_reached)
            continue;
        if (at == goal)
            return false;
        SourceState after = state_after(sources, at);
        for (uint32_t i = 0, jumps = bytecode_jump_count(code, at); i < jumps; i++)
            has_advanced |= flow_to(sources, bytecode_jump_target(code, at, i), after);
        if (code.data[at] == JVM_OPC_jsr || code.data[at] == JVM_OPC_jsr_w)
            after.top = after.top->below;
        if (bytecode_falls_through(code, at))
            has_advanced |= flow_to(sources, next, after);
    }
    return has_advanced;
}

OperandSources operand_sources_find(const MemberInfo *method, uint32_t bytecode_index) {
    OperandSources sources = {.file = method->file, .code = code_attribute(method)};
    sources.states = ARENA_NEW(&sources.arena, SourceState, sources.code.bytecode.length + 1);
    sources.states[0].is_reached = true;
    for (unsigned i = 0; i < sources.code.handler_count; i++) {
        SourceState caught = {.is_reached = true, .top = push(&sources, NULL, UNKNOWN_SOURCE)};
        sources.states[handler_entry(&sources.code, i).handler] = caught;
    }
    while (sweep(&sources, bytecode_index))
        continue;
    return sources;
}

void operand_sources_free(OperandSources *sources) {
    arena_free(&sources->arena);
}

int32_t operand_source(const OperandSources *sources, uint32_t at, uint32_t slot) {
    return source_in(sources->states[at].top, slot);
}

bool local_was_stored(const OperandSources *sources, uint32_t at, uint32_t local) {
    return local >= TRACKED_LOCALS || sources->states[at].stored_locals >> local & 1;
}
