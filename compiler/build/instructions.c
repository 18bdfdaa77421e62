/* Moves, arithmetic and control flow. */
#include "compiler/build/builder.h"

/* A side that was never taken is left out only once the branch has run this often. */
enum { MIN_RUNS_TO_PRUNE = 4 };

/* Against the count of a side that was taken. */
#define UNSEEN_WEIGHT 0.1

typedef struct Arithmetic {
    IrOp op;
    JavaType narrow_type; /* Of a conversion. */
    int unordered;        /* Of a comparison. */
} Arithmetic;

#define FOR_INTEGERS(name) [OP_I##name] = {IR_##name}, [OP_L##name] = {IR_##name}
#define FOR_NUMBERS(name) FOR_INTEGERS(name), [OP_F##name] = {IR_##name}, [OP_D##name] = {IR_##name}

/* clang-format off */
static const Arithmetic arithmetic[OPERATION_COUNT] = {
    FOR_NUMBERS(ADD), FOR_NUMBERS(SUB), FOR_NUMBERS(MUL), FOR_NUMBERS(DIV), FOR_NUMBERS(REM), FOR_NUMBERS(NEG),
    FOR_INTEGERS(AND), FOR_INTEGERS(OR), FOR_INTEGERS(XOR), FOR_INTEGERS(SHL), FOR_INTEGERS(SHR), FOR_INTEGERS(USHR),
    [OP_I2L] = {IR_CONVERT, TYPE_LONG}, [OP_I2F] = {IR_CONVERT, TYPE_FLOAT}, [OP_I2D] = {IR_CONVERT, TYPE_DOUBLE},
    [OP_L2I] = {IR_CONVERT, TYPE_INT},  [OP_L2F] = {IR_CONVERT, TYPE_FLOAT}, [OP_L2D] = {IR_CONVERT, TYPE_DOUBLE},
    [OP_F2I] = {IR_CONVERT, TYPE_INT},  [OP_F2L] = {IR_CONVERT, TYPE_LONG},  [OP_F2D] = {IR_CONVERT, TYPE_DOUBLE},
    [OP_D2I] = {IR_CONVERT, TYPE_INT},  [OP_D2L] = {IR_CONVERT, TYPE_LONG},  [OP_D2F] = {IR_CONVERT, TYPE_FLOAT},
    [OP_I2B] = {IR_CONVERT, TYPE_BYTE}, [OP_I2C] = {IR_CONVERT, TYPE_CHAR},  [OP_I2S] = {IR_CONVERT, TYPE_SHORT},
    [OP_LCMP] = {IR_COMPARE},
    [OP_FCMPL] = {IR_COMPARE, .unordered = -1}, [OP_FCMPG] = {IR_COMPARE, .unordered = 1},
    [OP_DCMPL] = {IR_COMPARE, .unordered = -1}, [OP_DCMPG] = {IR_COMPARE, .unordered = 1},
};
/* clang-format on */

IrNode *read_register(Builder *builder, uint16_t index) {
    IrNode *value = builder->scope->registers[index];
    if (value)
        return value;
    builder->failure = "a register is read before it is written";
    return ir_null(builder->graph);
}

static IrNode *build_arithmetic(Builder *builder, const Instruction *instruction) {
    const OperationInfo *info = &operation_info[instruction->op];
    Arithmetic row = arithmetic[instruction->op];
    IrNode *inputs[2] = {read_register(builder, instruction->b)};
    bool is_binary = info->roles[2] != '-';
    if (is_binary)
        inputs[1] = read_register(builder, instruction->c);
    if (is_binary && info->effects & OP_THROWS) {
        IrNode *zero = ir_constant(builder->graph, inputs[1]->type, 0);
        IrNode *is_zero = BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, inputs[1], zero);
        build_check(builder, emit_not(&builder->emitter, is_zero), RUNTIME_THROW_DIVISION, NULL, NULL);
    }
    if (row.op == IR_CONVERT)
        return emit_convert(&builder->emitter, inputs[0], row.narrow_type);
    JavaType type = row.op == IR_COMPARE ? TYPE_INT : inputs[0]->type;
    IrNode *node = ir_new_node(builder->graph, row.op, type, is_binary ? 2 : 1, inputs);
    node->number = row.unordered;
    return build(builder, node);
}

/* The condition under which the branch is taken. Conditions come in pairs, each the other's negation. */
static IrNode *branch_condition(Builder *builder, const Instruction *instruction) {
    unsigned index = instruction->op - OP_IF_EQ;
    IrNode *left = read_register(builder, instruction->b);
    IrNode *right = operation_info[instruction->op].roles[2] == '-'
                        ? ir_constant(builder->graph, left->type, 0)
                        : read_register(builder, instruction->c);
    enum { EQUAL, LESS, GREATER } relation = instruction->op >= OP_IF_SAME ? EQUAL : index % 6 / 2;
    IrNode *condition = relation == GREATER ? BUILD(builder, IR_LESS, TYPE_BOOLEAN, right, left)
                                            : BUILD(builder, relation == EQUAL ? IR_EQUAL : IR_LESS,
                                                    TYPE_BOOLEAN, left, right);
    return index % 2 ? emit_not(&builder->emitter, condition) : condition;
}

static bool may_prune(const Builder *builder, double runs) {
    return builder->speculates && runs >= MIN_RUNS_TO_PRUNE;
}

static void build_branch(Builder *builder, const Instruction *instruction) {
    Scope *scope = builder->scope;
    IrNode *taken = branch_condition(builder, instruction);
    BranchProfile profile = query_branch_profile(scope->code, scope->position);
    /* A loop's own test is kept even if the loop has yet to end, so that it can be seen to be counted. */
    bool is_one_sided = (profile.taken == 0 || profile.not_taken == 0) && !scope->block->assigned;
    if (taken->op != IR_CONSTANT && is_one_sided &&
        may_prune(builder, (double)profile.taken + profile.not_taken)) {
        build_guard(builder, profile.taken ? taken : emit_not(&builder->emitter, taken), EXIT_FOR_BRANCH);
        taken = ir_constant(builder->graph, TYPE_BOOLEAN, profile.taken > 0);
    }
    /* A branch that folds counts too, or all that follows it would seem cold. */
    count_branch(builder, taken);
    if (taken->op == IR_CONSTANT) {
        if (taken->number)
            jump_to(builder, scope, (uint32_t)instruction->x);
        return;
    }
    Edge not_taken =
        split_path(builder, taken, profile.taken + UNSEEN_WEIGHT, profile.not_taken + UNSEEN_WEIGHT);
    jump_to(builder, scope, (uint32_t)instruction->x);
    resume_path(builder, not_taken);
}

static void build_switch(Builder *builder, const Instruction *instruction) {
    Scope *scope = builder->scope;
    SwitchTable table = instruction_switch(scope->code, instruction);
    IrNode *value = emitter_decide(&builder->emitter, read_register(builder, instruction->b));
    if (value->op == IR_CONSTANT) {
        uint32_t index = 0;
        while (index < table.count && table.keys[index] != value->number)
            index++;
        count_case(builder, index);
        jump_to(builder, scope, table.targets[index]);
        return;
    }
    uint32_t *counts = ARENA_NEW(&builder->graph->arena, uint32_t, table.count + 1);
    double runs = 0;
    for (uint32_t i = 0; i <= table.count; i++)
        runs += counts[i] = query_switch_profile(scope->code, scope->position, i);
    bool prunes = may_prune(builder, runs);
    /* Cases that share a target stand or fall together. */
    bool *is_reached = ARENA_NEW(&builder->graph->arena, bool, scope->code->length);
    for (uint32_t i = 0; i <= table.count; i++)
        is_reached[table.targets[i]] |= counts[i] > 0 || !prunes;
    if (prunes && !builder->checkpoint)
        builder->checkpoint = state_before(builder, scope);

    IrBlock *from = builder->emitter.block;
    IrState *checkpoint = builder->checkpoint, *restart = builder->restart;
    IrNode *node = ir_new_node(builder->graph, IR_SWITCH, TYPE_VOID, table.count + 1, NULL);
    node->inputs[0] = value;
    node->input_count = 1;
    end_path(builder, node);
    uint32_t default_target = table.targets[table.count];
    double default_count = 0;
    for (uint32_t i = 0; i <= table.count; i++) {
        uint32_t target = table.targets[i];
        bool is_as_default = target == default_target || (!is_reached[target] && !is_reached[default_target]);
        default_count += is_as_default ? counts[i] : 0;
        if (i < table.count && is_as_default)
            continue;
        if (i < table.count)
            node->inputs[node->input_count++] = ir_int(builder->graph, table.keys[i]);
        builder->checkpoint = checkpoint;
        builder->restart = restart;
        resume_path(builder, start_successor(builder, from,
                                             (is_as_default ? default_count : counts[i]) + UNSEEN_WEIGHT));
        count_case(builder, i);
        if (is_reached[target])
            jump_to(builder, scope, target);
        else
            build_deoptimize(builder, EXIT_FOR_BRANCH);
    }
}

static void build_return(Builder *builder, const Instruction *instruction) {
    IrNode *result = NULL;
    if (instruction->type != TYPE_VOID) {
        result = read_register(builder, instruction->b);
        if (type_widened(instruction->type) != instruction->type)
            result = emit_convert(&builder->emitter, result, instruction->type);
    }
    arrput(builder->scope->returns, suspend_path(builder, &result, 1));
}

/* The interpreter tells a debugger of each throw, from where it happens. */
static void build_throw_instruction(Builder *builder, IrNode *exception) {
    if (query_is_debuggable()) {
        build_deoptimize(builder, EXIT_FOR_DEBUGGER);
        return;
    }
    build_null_check(builder, exception);
    build_throw(builder, exception);
}

static IrNode *build_load_constant(Builder *builder, const Instruction *instruction) {
    Value value;
    if (query_pool_constant(builder->query, builder->scope->code, (unsigned)instruction->x, &value))
        return value_node(builder, instruction->type, value);
    build_deoptimize(builder, EXIT_FOR_UNLINKED);
    return NULL;
}

/* Returns what goes into register `a`, or NULL. */
static IrNode *build_value(Builder *builder, const Instruction *instruction) {
    Scope *scope = builder->scope;
    switch (instruction->op) {
#define AS_CASE(id, roles, effects) case OP_##id:
        ARITHMETIC_OPERATIONS(AS_CASE) return build_arithmetic(builder, instruction);
        BRANCH_OPERATIONS(AS_CASE) build_branch(builder, instruction);
        return NULL;
#undef AS_CASE
    case OP_MARKER:
        if (query_has_breakpoint(scope->code, scope->position))
            build_deoptimize(builder, EXIT_FOR_DEBUGGER);
        return NULL;
    case OP_MOVE: return read_register(builder, instruction->b);
    case OP_CONST: return value_node(builder, instruction->type, instruction_constant(instruction));
    case OP_LOAD_CONSTANT: return build_load_constant(builder, instruction);
    case OP_OWN_MIRROR: return object_node(builder, scope->method->method.holder->class.facts.mirror);
    case OP_IADD_CONST:
        return BUILD(builder, IR_ADD, TYPE_INT, read_register(builder, instruction->b),
                     ir_int(builder->graph, instruction->x));
    case OP_GOTO: jump_to(builder, scope, (uint32_t)instruction->x); return NULL;
    case OP_SWITCH: build_switch(builder, instruction); return NULL;
    case OP_RETURN: build_return(builder, instruction); return NULL;
    case OP_THROW: build_throw_instruction(builder, read_register(builder, instruction->b)); return NULL;
    case OP_CATCH: {
        IrNode *exception = scope->registers[scope->code->register_count];
        scope->registers[scope->code->register_count] = NULL;
        return exception;
    }
    case OP_INVOKE_STATIC:
    case OP_INVOKE_SPECIAL:
    case OP_INVOKE_VIRTUAL:
    case OP_INVOKE_INTERFACE:
    case OP_INVOKE_DYNAMIC: return build_invoke(builder, instruction);
    default: return build_object_instruction(builder, instruction);
    }
}

static bool may_let_escape(const Instruction *instruction) {
    bool is_store = instruction->op == OP_PUT_FIELD || instruction->op == OP_PUT_STATIC ||
                    instruction->op == OP_ARRAY_STORE;
    return is_store ? instruction->type == TYPE_REFERENCE
                    : operation_info[instruction->op].effects & (OP_LIST | OP_BRANCHES | OP_STOPS);
}

void build_instruction(Builder *builder, const Instruction *instruction) {
    if (may_let_escape(instruction))
        note_restart(builder, builder->scope);
    IrNode *value = build_value(builder, instruction);
    if (value)
        builder->scope->registers[instruction->a] = value;
}
