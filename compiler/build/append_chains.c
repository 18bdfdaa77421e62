#include "compiler/build/append_chains.h"

#include "compiler/build/concatenation.h"
#include "vm/support/prefix.h"

#include <string.h>

typedef struct Chain {
    Builder *builder;
    const IrSymbol *class;
    bool *has_builder; /* By register. */
    Part *parts;       /* An stb_ds array. */
} Chain;

typedef enum Step { CHAIN_GOES_ON, CHAIN_ENDS, CHAIN_BREAKS } Step;

static const IrSymbol *builder_class_made_here(Builder *builder) {
    const Instruction *instruction = current_instruction(builder);
    if (instruction->op != OP_NEW || is_quick(builder) || query_is_debuggable())
        return NULL;
    IrSymbol *class = class_symbol(builder, query_pool_class(builder->scope->code, (unsigned)instruction->x));
    bool is_builder = class && (strcmp(class->name, "java/lang/StringBuilder") == 0 ||
                                strcmp(class->name, "java/lang/StringBuffer") == 0);
    return is_builder && rely_on_initialization(class) ? class : NULL;
}

static bool is_named(const MethodFacts *method, const char *name, const char *parameters) {
    return strcmp(method->name, name) == 0 && starts_with(method->descriptor, parameters);
}

static bool outlives_call(const Chain *chain) {
    const Scope *scope = chain->builder->scope;
    uint64_t live[scope->code->register_count / 64 + 1];
    live_across(scope->code, scope->position, live);
    for (uint32_t i = 0; i < scope->code->register_count; i++) {
        if (chain->has_builder[i] && bit_is_set(live, i))
            return true;
    }
    return false;
}

static Step follow_call(Chain *chain, const Instruction *instruction) {
    Builder *builder = chain->builder;
    const Scope *scope = builder->scope;
    RegisterList list = instruction_list(scope->code, instruction);
    if (!chain->has_builder[list.registers[0]])
        return CHAIN_BREAKS;
    const CallTarget *target = query_call_target(builder->query, scope->code, scope->position);
    const IrSymbol *callee =
        target && target->kind <= CALL_INTERFACE ? method_symbol(builder, target->method) : NULL;
    if (!callee || callee->method.holder != chain->class || !callee->method.facts.is_in_library)
        return CHAIN_BREAKS;
    const MethodFacts *method = &callee->method.facts;
    if (is_named(method, "toString", "()"))
        return outlives_call(chain) ? CHAIN_BREAKS : CHAIN_ENDS;
    if (is_named(method, "<init>", "()"))
        return CHAIN_GOES_ON;
    bool starts_with_string = is_named(method, "<init>", "(Ljava/lang/String;)");
    if (!starts_with_string && !is_named(method, "append", "(Ljava/lang/String;)") &&
        !is_named(method, "append", "(C)") && !is_named(method, "append", "(I)") &&
        !is_named(method, "append", "(J)"))
        return CHAIN_BREAKS;
    Part part = {method->argument_types[1], read_register(builder, list.registers[1])};
    arrput(chain->parts, part);
    if (starts_with_string)
        build_null_check(builder, part.value);
    else
        chain->has_builder[instruction->a] = true;
    return CHAIN_GOES_ON;
}

static bool reads_builder(const Chain *chain, const Instruction *instruction) {
    const char *roles = operation_info[instruction->op].roles;
    return (roles[1] != '-' && chain->has_builder[instruction->b]) ||
           (roles[2] != '-' && chain->has_builder[instruction->c]);
}

/* Whether the instruction has no effect, and needs no state but a guard's. */
static bool is_repeatable(Builder *builder, const Instruction *instruction) {
    switch (instruction->op) {
#define AS_CASE(id, roles, effects) case OP_##id:
        ARITHMETIC_OPERATIONS(AS_CASE)
#undef AS_CASE
    case OP_IADD_CONST:
    case OP_MOVE:
    case OP_CONST:
    case OP_LOAD_CONSTANT:
    case OP_CHECK_CAST:
    case OP_ARRAY_LENGTH:
    case OP_ARRAY_LOAD: return true;
    case OP_GET_FIELD:
    case OP_GET_STATIC: {
        Field *linked = query_linked_field(builder->scope->code, builder->scope->position);
        const FieldFacts *field = linked ? &field_symbol(builder, linked)->field.facts : NULL;
        return field && !field->is_volatile &&
               (instruction->op == OP_GET_FIELD ||
                rely_on_initialization(class_symbol(builder, field->holder)));
    }
    default: return false;
    }
}

static Step follow_instruction(Chain *chain) {
    Builder *builder = chain->builder;
    if (builder->scope->position == builder->scope->block->end || has_thrown_here(builder))
        return CHAIN_BREAKS;
    const Instruction *instruction = current_instruction(builder);
    if (instruction->op == OP_INVOKE_VIRTUAL || instruction->op == OP_INVOKE_SPECIAL)
        return follow_call(chain, instruction);
    if (instruction->op == OP_MOVE && chain->has_builder[instruction->b]) {
        chain->has_builder[instruction->a] = true;
        return CHAIN_GOES_ON;
    }
    if (!is_repeatable(builder, instruction) || reads_builder(chain, instruction))
        return CHAIN_BREAKS;
    build_instruction(builder, instruction);
    if (instruction_has_result(instruction))
        chain->has_builder[instruction->a] = false;
    return CHAIN_GOES_ON;
}

/* Builds what lies between the calls. If the chain breaks that is built again, and the two are merged. */
static Step follow(Chain *chain) {
    Builder *builder = chain->builder;
    Step step = CHAIN_GOES_ON;
    chain->has_builder[current_instruction(builder)->a] = true;
    while (step == CHAIN_GOES_ON && builder->is_reachable && !builder->failure) {
        builder->scope->position++;
        step = follow_instruction(chain);
    }
    return step;
}

bool build_append_chain(Builder *builder) {
    Chain chain = {builder, builder_class_made_here(builder)};
    if (!chain.class)
        return false;
    Scope *scope = builder->scope;
    if (!builder->checkpoint)
        builder->checkpoint = state_before(builder, scope);
    uint32_t start = scope->position, count = scope->code->register_count;
    IrNode **before = ARENA_NEW(&builder->graph->arena, IrNode *, count),
           **after = ARENA_NEW(&builder->graph->arena, IrNode *, count);
    memcpy(before, scope->registers, count * sizeof *before);
    chain.has_builder = ARENA_NEW(&builder->graph->arena, bool, count);

    bool is_whole =
        follow(&chain) == CHAIN_ENDS && builder->is_reachable && is_never_empty(builder, chain.parts);
    uint32_t end = scope->position;
    memcpy(after, scope->registers, count * sizeof *after);
    memcpy(scope->registers, before, count * sizeof *before);
    scope->position = start;
    if (is_whole) {
        after[scope->code->instructions[end].a] = build_concatenation(builder, chain.parts);
        memcpy(scope->registers, after, count * sizeof *after);
        scope->position = end;
    }
    arrfree(chain.parts);
    return is_whole || !builder->is_reachable;
}
