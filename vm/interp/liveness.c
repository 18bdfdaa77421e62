/* Which registers a method may still read: a backward data flow over positions, solved on first use.
 * There is one solution for each type, counting only reads of that type, and one (under TYPE_VOID) for all.
 * In verified code a live register has the type of its next read. A collection needs only references. */
#include "vm/interp/register_code.h"
#include "vm/support/containers.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define ANY_TYPE TYPE_VOID

enum { WORD_BITS = 64 };

typedef struct Solution {
    const RegisterCode *code;
    JavaType type;
    size_t words;
    uint64_t *sets; /* What is live before each position. */
} Solution;

static uint64_t *set_before(const Solution *solution, uint32_t position) {
    return solution->sets + position * solution->words;
}

static bool set_has(const uint64_t *set, uint32_t number) {
    return set[number / WORD_BITS] >> number % WORD_BITS & 1;
}

static void add_successor(const Solution *solution, uint32_t position, uint64_t *live) {
    const uint64_t *needed = set_before(solution, position);
    for (size_t i = 0; i < solution->words; i++)
        live[i] |= needed[i];
}

static void add_handlers(const Solution *solution, uint32_t position, uint64_t *live) {
    const RegisterCode *code = solution->code;
    for (const CatchRange *range = code->catches; range < code->catches + code->catch_count; range++)
        if (range->start <= position && position < range->end)
            add_successor(solution, range->handler, live);
}

static void compute_across(const Solution *solution, uint32_t position, uint64_t *live) {
    const Instruction *instruction = &solution->code->instructions[position];
    unsigned effects = operation_info[instruction->op].effects;
    bool polls = false;
    memset(live, 0, solution->words * sizeof *live);
    if (!(effects & OP_STOPS))
        add_successor(solution, position + 1, live);
    if (effects & OP_BRANCHES) {
        add_successor(solution, (uint32_t)instruction->x, live);
        polls = (uint32_t)instruction->x <= position;
    } else if (instruction->op == OP_SWITCH) {
        SwitchTable table = instruction_switch(solution->code, instruction);
        for (uint32_t i = 0; i <= table.count; i++) {
            add_successor(solution, table.targets[i], live);
            polls |= table.targets[i] <= position;
        }
    }
    if (instruction_has_result(instruction))
        live[instruction->a / WORD_BITS] &= ~(UINT64_C(1) << instruction->a % WORD_BITS);
    if (polls || effects & OP_THROWS)
        add_handlers(solution, position, live);
}

static void add_read(const Solution *solution, uint16_t number, JavaType type, uint64_t *live) {
    if (type != TYPE_VOID && (solution->type == ANY_TYPE || solution->type == type))
        live[number / WORD_BITS] |= UINT64_C(1) << number % WORD_BITS;
}

static void add_reads(const Solution *solution, uint32_t position, uint64_t *live) {
    const Instruction *instruction = &solution->code->instructions[position];
    const OperationInfo *info = &operation_info[instruction->op];
    const uint16_t operands[] = {instruction->a, instruction->b, instruction->c};
    for (size_t i = instruction_has_result(instruction); i < COUNT_OF(operands); i++)
        add_read(solution, operands[i], role_type(info->roles[i], instruction->type), live);
    if (info->effects & OP_LIST) {
        RegisterList list = instruction_list(solution->code, instruction);
        for (uint32_t i = 0; i < list.count; i++)
            add_read(solution, list.registers[i], list.types[i], live);
    }
}

/* Sweeps backwards until nothing changes, which takes about one sweep for each level of nested loops. */
static void solve(const Solution *solution) {
    uint64_t live[solution->words];
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t position = solution->code->length; position-- > 0;) {
            compute_across(solution, position, live);
            add_reads(solution, position, live);
            if (memcmp(set_before(solution, position), live, sizeof live) != 0) {
                memcpy(set_before(solution, position), live, sizeof live);
                has_changed = true;
            }
        }
    }
}

/* A class file may say anything of its variables, so they are added afterwards, and never decide a type. */
static void add_variables(const RegisterCode *code, uint32_t position, JavaType type, uint64_t *live) {
    for (const ScopedVariable *variable = code->variables;
         variable < code->variables + arrlen(code->variables); variable++)
        if (variable_is_in_scope(code, variable, position))
            add_read(&(Solution){.type = type}, variable->number, variable->type, live);
}

/* A method has at least one register, so a set is never empty. */
static Solution solution_for(const RegisterCode *code, JavaType type) {
    uint64_t *_Atomic *slot = &((RegisterCode *)code)->liveness[type];
    Solution solution = {code, type, (code->register_count + WORD_BITS - 1) / WORD_BITS, *slot};
    if (solution.sets)
        return solution;
    solution.sets = checked_calloc(code->length * solution.words, sizeof(uint64_t));
    solve(&solution);
    for (uint32_t position = 0; type == ANY_TYPE && code->variables && position < code->length; position++)
        add_variables(code, position, type, set_before(&solution, position));
    uint64_t *earlier = NULL;
    if (!atomic_compare_exchange_strong(slot, &earlier, solution.sets)) {
        free(solution.sets);
        solution.sets = earlier;
    }
    return solution;
}

const uint64_t *live_before(const RegisterCode *code, uint32_t position) {
    Solution solution = solution_for(code, ANY_TYPE);
    return set_before(&solution, position);
}

void live_across(const RegisterCode *code, uint32_t position, uint64_t *live) {
    Solution solution = solution_for(code, ANY_TYPE);
    compute_across(&solution, position, live);
    add_variables(code, position, ANY_TYPE, live);
}

void live_types(const RegisterCode *code, uint32_t position, JavaType *types) {
    memset(types, TYPE_VOID, code->register_count * sizeof *types);
    for (const ScopedVariable *variable = code->variables;
         variable < code->variables + arrlen(code->variables); variable++)
        if (variable_is_in_scope(code, variable, position))
            types[variable->number] = variable->type;
    for (JavaType type = TYPE_INT; type <= TYPE_REFERENCE; type++) {
        Solution solution = solution_for(code, type);
        const uint64_t *live = set_before(&solution, position);
        for (uint32_t number = 0; number < code->register_count; number++)
            if (set_has(live, number))
                types[number] = type;
    }
}

/* A call's arguments belong to the callee, which may let go of them. Until it has a frame, the interpreter
 * keeps them on the native stack. Other instructions may read their operands again after a stop. */
void live_references_for_each(const RegisterCode *code, uint32_t position,
                              void (*visit)(uint32_t number, void *context), void *context) {
    Solution solution = solution_for(code, TYPE_REFERENCE);
    uint64_t live[solution.words];
    if (operation_info[code->instructions[position].op].effects & OP_LIST)
        compute_across(&solution, position, live);
    else
        memcpy(live, set_before(&solution, position), sizeof live);
    add_variables(code, position, TYPE_REFERENCE, live);
    for (size_t i = 0; i < solution.words; i++)
        for (uint64_t bits = live[i]; bits; bits &= bits - 1)
            visit((uint32_t)(i * WORD_BITS + (size_t)__builtin_ctzll(bits)), context);
}
