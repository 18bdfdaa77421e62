/* The operand stack as the translator imagines it. Pushing a local or a constant, dup and swap only move
 * entries about; an instruction is emitted when a value must be somewhere else than where it is.
 * No register is written while an entry is in it. */
#include "vm/interp/translate/translator.h"
#include "vm/support/containers.h"

#include <string.h>

enum { MAX_REGISTERS = UINT16_MAX };

static uint32_t stack_capacity(const Translator *translator) {
    return translator->source.max_stack + 1u;
}

static uint32_t entry_slots(const StackEntry *entry) {
    return entry->type == RETURN_ADDRESS ? 1 : type_slots(entry->type);
}

uint16_t register_new(Translator *translator) {
    if (translator->register_count == MAX_REGISTERS) {
        translator_fail(translator, "Too many locals and stack slots in use");
        return 0;
    }
    return (uint16_t)translator->register_count++;
}

/* Registers are handed out on first use, which keeps frames small. */
static uint16_t register_in(Translator *translator, uint16_t *slot) {
    if (!*slot)
        *slot = register_new(translator) + 1;
    return *slot - 1;
}

uint16_t register_of_local(Translator *translator, uint32_t local) {
    if (local >= translator->source.max_locals) {
        translator_fail(translator, "Illegal local variable number");
        return 0;
    }
    return register_in(translator, &translator->local_registers[local]);
}

static uint16_t register_of_depth(Translator *translator, uint32_t depth) {
    return register_in(translator, &translator->stack_registers[depth]);
}

/* The first stack register from `depth` upwards that holds no entry. */
static uint16_t free_register(Translator *translator, uint32_t depth) {
    uint16_t number = register_of_depth(translator, depth);
    while (translator->stack_uses[number] && !translator->error.reason)
        number = register_of_depth(translator, ++depth);
    return number;
}

void stack_create(Translator *translator) {
    Arena *arena = &translator->arena;
    const Method *method = translator->method;
    uint32_t locals = translator->source.max_locals;
    uint32_t stack_registers = 2 * stack_capacity(translator) + 1; /* As far as free_register can get. */
    translator->stack = ARENA_NEW(arena, StackEntry, stack_capacity(translator));
    translator->local_registers = ARENA_NEW(arena, uint16_t, locals);
    translator->stack_registers = ARENA_NEW(arena, uint16_t, stack_registers);
    translator->stack_uses = ARENA_NEW(arena, uint32_t, locals + stack_registers + 1);
    for (uint32_t i = 0, local = 0; i < method->argument_count; i++) {
        register_of_local(translator, local);
        local += type_slots(method->argument_types[i]);
    }
}

static void push(Translator *translator, StackEntry entry) {
    if (translator->depth == stack_capacity(translator)) {
        translator_fail(translator, "Operand stack overflow");
        return;
    }
    if (!entry.is_constant)
        translator->stack_uses[entry.number]++;
    translator->stack[translator->depth++] = entry;
}

static void release(Translator *translator, const StackEntry *entry) {
    if (!entry->is_constant)
        translator->stack_uses[entry->number]--;
}

static void drop(Translator *translator, uint32_t count) {
    while (count-- > 0)
        release(translator, &translator->stack[--translator->depth]);
}

static bool has_entries(Translator *translator, uint32_t count) {
    if (translator->depth < count)
        translator_fail(translator, "Operand stack underflow");
    return translator->depth >= count;
}

static void check_type(Translator *translator, const StackEntry *entry, JavaType type) {
    if (entry->type != type)
        translator_fail(translator, "Bad type on operand stack");
}

void stack_push_constant(Translator *translator, JavaType type, Value value) {
    push(translator, (StackEntry){.type = type, .is_constant = true, .constant = value});
}

void stack_push_register(Translator *translator, JavaType type, uint16_t number) {
    push(translator, (StackEntry){.type = type, .number = number});
}

void stack_enter_block(Translator *translator, const Block *block) {
    drop(translator, translator->depth);
    translator->last_pushed_result = false;
    for (uint32_t depth = 0; depth < block->depth; depth++) {
        JavaType type = block->stack_types[depth];
        if (type == RETURN_ADDRESS)
            stack_push_constant(translator, type, VOID_VALUE);
        else
            stack_push_register(translator, type, register_of_depth(translator, depth));
    }
}

/* A void call gets a dead register too, so that a return never needs to ask whether to write one. */
void stack_push_result(Translator *translator, JavaType type) {
    uint16_t number = free_register(translator, translator->depth);
    arrlast(translator->draft).instruction.a = number;
    if (type != TYPE_VOID) {
        stack_push_register(translator, type_widened(type), number);
        translator->last_pushed_result = true;
    }
}

static void emit_copy(Translator *translator, uint16_t target, const StackEntry *entry) {
    Instruction *copy = draft_add(translator, entry->is_constant ? OP_CONST : OP_MOVE, entry->type);
    copy->a = target;
    if (entry->is_constant)
        constant_put(copy, entry->constant);
    else
        copy->b = entry->number;
}

static void reassign(Translator *translator, StackEntry *entry, uint16_t number) {
    release(translator, entry);
    *entry = (StackEntry){.type = entry->type, .number = number};
    translator->stack_uses[number]++;
}

static void relocate(Translator *translator, StackEntry *entry, uint16_t number) {
    emit_copy(translator, number, entry);
    reassign(translator, entry, number);
}

void stack_vacate(Translator *translator, uint16_t number) {
    for (uint32_t depth = translator->depth; translator->stack_uses[number] && depth-- > 0;) {
        StackEntry *entry = &translator->stack[depth];
        if (!entry->is_constant && entry->number == number)
            relocate(translator, entry, free_register(translator, translator->depth));
    }
}

void stack_pop_operands(Translator *translator, uint32_t count, const JavaType *types, uint16_t *numbers) {
    if (!has_entries(translator, count)) {
        memset(numbers, 0, count * sizeof *numbers);
        return;
    }
    for (uint32_t i = 0, depth = translator->depth - count; i < count; i++, depth++) {
        StackEntry *entry = &translator->stack[depth];
        check_type(translator, entry, types[i]);
        if (entry->is_constant)
            relocate(translator, entry, free_register(translator, depth));
        numbers[i] = entry->number;
    }
    drop(translator, count);
}

bool stack_pop_int_constant(Translator *translator, int32_t *value) {
    const StackEntry *top = translator->depth ? &translator->stack[translator->depth - 1] : NULL;
    if (!top || !top->is_constant || top->type != TYPE_INT)
        return false;
    *value = top->constant.i;
    drop(translator, 1);
    return true;
}

/* Makes the instruction that computed the top entry write `target` instead, if nothing could tell. The
 * entry may have been duplicated, as in `f(x = y + 1)`. */
static bool redirect_result(Translator *translator, uint16_t target) {
    StackEntry *top = &translator->stack[translator->depth - 1];
    if (!translator->last_pushed_result || top->is_constant || translator->stack_uses[target])
        return false;
    Instruction *producer = &arrlast(translator->draft).instruction;
    if (producer->a != top->number)
        return false;
    uint32_t uses = translator->stack_uses[top->number];
    if (uses == 2 && !top[-1].is_constant && top[-1].number == top->number)
        reassign(translator, &top[-1], target);
    else if (uses != 1)
        return false;
    producer->a = target;
    translator->last_pushed_result = false;
    return true;
}

void stack_pop_into_local(Translator *translator, JavaType type, uint32_t local) {
    uint16_t target = register_of_local(translator, local);
    if (!has_entries(translator, 1))
        return;
    StackEntry *top = &translator->stack[translator->depth - 1];
    if (top->type == RETURN_ADDRESS && type == TYPE_REFERENCE) {
        translator->block->context->return_local = (int32_t)local;
    } else {
        check_type(translator, top, type);
        bool is_in_place = !top->is_constant && top->number == target;
        if (!is_in_place && !redirect_result(translator, target)) {
            stack_vacate(translator, target);
            emit_copy(translator, target, top);
        }
    }
    drop(translator, 1);
}

/* How many entries fill the `slots` slots that lie under the top `skipped` entries. */
static uint32_t entries_in_slots(Translator *translator, uint32_t skipped, uint32_t slots) {
    uint32_t count = 0, filled = 0;
    while (filled < slots && has_entries(translator, skipped + count + 1))
        filled += entry_slots(&translator->stack[translator->depth - skipped - ++count]);
    if (filled > slots)
        translator_fail(translator, "Attempt to split long or double on the stack");
    return count;
}

/* Puts the top `slots` slots under the `under` slots below them, and on top again if `keep`. */
static void tuck(Translator *translator, uint32_t slots, uint32_t under, bool keep) {
    uint32_t moved = entries_in_slots(translator, 0, slots);
    uint32_t passed = entries_in_slots(translator, moved, under);
    StackEntry entries[4];
    memcpy(entries, translator->stack + translator->depth - moved - passed,
           (moved + passed) * sizeof *entries);
    drop(translator, moved + passed);
    for (uint32_t i = 0; i < moved; i++)
        push(translator, entries[passed + i]);
    for (uint32_t i = 0; i < passed + (keep ? moved : 0); i++)
        push(translator, entries[i]);
}

void stack_shuffle(Translator *translator, uint8_t opcode) {
    switch (opcode) {
    case JVM_OPC_pop: drop(translator, entries_in_slots(translator, 0, 1)); break;
    case JVM_OPC_pop2: drop(translator, entries_in_slots(translator, 0, 2)); break;
    case JVM_OPC_dup ... JVM_OPC_dup_x2: tuck(translator, 1, opcode - JVM_OPC_dup, true); break;
    case JVM_OPC_dup2 ... JVM_OPC_dup2_x2: tuck(translator, 2, opcode - JVM_OPC_dup2, true); break;
    default: tuck(translator, 1, 1, false);
    }
}

void stack_settle(Translator *translator, uint32_t operands) {
    for (uint32_t depth = 0; depth + operands < translator->depth; depth++) {
        StackEntry *entry = &translator->stack[depth];
        if (entry->type == RETURN_ADDRESS)
            continue;
        uint16_t home = register_of_depth(translator, depth);
        if (entry->is_constant || entry->number != home) {
            stack_vacate(translator, home);
            relocate(translator, entry, home);
        }
    }
}
