/* A forward data flow whose state is the innermost lock held, named by the position of its MONITOR_ENTER.
 * The state before that instruction is the next lock outwards. Paths that meet must agree.
 *
 * An exit releases the object that was entered if its register had that object at the entry, and is written
 * nowhere under the lock. Compilers lock one register and unlock the copy that they made just before, so a
 * lock has two such candidates. */
#include "vm/interp/lock_nesting.h"

#include "vm/support/containers.h"

enum { UNREACHED = -2, NO_LOCK = -1, CANDIDATES = 2 };

typedef struct Position {
    int32_t lock;
    /* Of a MONITOR_ENTER, by candidate. */
    bool is_spoilt[CANDIDATES], is_released[CANDIDATES];
} Position;

typedef struct Nesting {
    const RegisterCode *code;
    Position *positions;
    uint32_t *pending;
    bool has_failed;
} Nesting;

static uint16_t candidate(const RegisterCode *code, int32_t lock, int which) {
    const Instruction *enter = &code->instructions[lock];
    bool has_copy = lock > 0 && enter[-1].op == OP_MOVE && enter[-1].b == enter->b;
    return which == 1 && has_copy ? enter[-1].a : enter->b;
}

static void flow(Nesting *nesting, uint32_t target, int32_t lock) {
    Position *position = &nesting->positions[target];
    if (position->lock == UNREACHED) {
        position->lock = lock;
        arrput(nesting->pending, target);
    }
    nesting->has_failed |= position->lock != lock;
}

/* Returns whether every exception is caught. */
static bool flow_to_handlers(Nesting *nesting, uint32_t position, int32_t lock) {
    const RegisterCode *code = nesting->code;
    for (const CatchRange *range = code->catches; range < code->catches + code->catch_count; range++) {
        if (position < range->start || range->end <= position)
            continue;
        flow(nesting, range->handler, lock);
        if (!range->class_index)
            return true;
    }
    return false;
}

/* A jump to a MONITOR_ENTER passes by the copy before it. A backward one may deliver an exception. */
static void jump(Nesting *nesting, uint32_t position, uint32_t target, int32_t lock) {
    nesting->positions[target].is_spoilt[1] = true;
    flow(nesting, target, lock);
    if (target <= position)
        flow_to_handlers(nesting, position, lock);
}

static void note_write(Nesting *nesting, uint16_t number, int32_t lock) {
    for (; lock != NO_LOCK; lock = nesting->positions[lock].lock)
        for (int which = 0; which < CANDIDATES; which++)
            nesting->positions[lock].is_spoilt[which] |= candidate(nesting->code, lock, which) == number;
}

/* Returns the state afterwards. */
static int32_t release(Nesting *nesting, uint16_t number, int32_t lock) {
    for (int which = 0; lock != NO_LOCK && which < CANDIDATES; which++) {
        if (candidate(nesting->code, lock, which) == number) {
            nesting->positions[lock].is_released[which] = true;
            return nesting->positions[lock].lock;
        }
    }
    nesting->has_failed = true;
    return lock;
}

static void follow(Nesting *nesting, uint32_t position) {
    const Instruction *instruction = &nesting->code->instructions[position];
    unsigned effects = operation_info[instruction->op].effects;
    int32_t lock = nesting->positions[position].lock;
    if (instruction->op == OP_MONITOR_EXIT) { /* It cannot throw, if the proof holds. */
        flow(nesting, position + 1, release(nesting, instruction->b, lock));
        return;
    }
    bool may_leave =
        instruction->op == OP_RETURN || (effects & OP_THROWS && !flow_to_handlers(nesting, position, lock));
    nesting->has_failed |= may_leave && lock != NO_LOCK;
    if (instruction_has_result(instruction))
        note_write(nesting, instruction->a, lock);
    if (effects & OP_BRANCHES) {
        jump(nesting, position, (uint32_t)instruction->x, lock);
    } else if (instruction->op == OP_SWITCH) {
        SwitchTable table = instruction_switch(nesting->code, instruction);
        for (uint32_t i = 0; i <= table.count; i++)
            jump(nesting, position, table.targets[i], lock);
    }
    if (!(effects & OP_STOPS))
        flow(nesting, position + 1, instruction->op == OP_MONITOR_ENTER ? (int32_t)position : lock);
}

/* The caller frees `positions`. */
static Nesting analyze(const RegisterCode *code) {
    Nesting nesting = {.code = code, .positions = checked_calloc(code->length, sizeof(Position))};
    for (uint32_t i = 0; i < code->length; i++)
        nesting.positions[i].lock = UNREACHED;
    flow(&nesting, 0, NO_LOCK);
    while (arrlen(nesting.pending) > 0 && !nesting.has_failed)
        follow(&nesting, arrpop(nesting.pending));
    arrfree(nesting.pending);
    for (const Position *at = nesting.positions; at < nesting.positions + code->length; at++)
        for (int which = 0; which < CANDIDATES; which++)
            nesting.has_failed |= at->is_spoilt[which] && at->is_released[which];
    return nesting;
}

bool code_has_monitors(const RegisterCode *code) {
    for (const Instruction *at = code->instructions; at < code->instructions + code->length; at++)
        if (at->op == OP_MONITOR_ENTER || at->op == OP_MONITOR_EXIT)
            return true;
    return false;
}

bool locks_are_nested(const RegisterCode *code) {
    if (!code->has_monitors)
        return true;
    Nesting nesting = analyze(code);
    free(nesting.positions);
    return !nesting.has_failed;
}

uint16_t *held_lock_registers(const RegisterCode *code, uint32_t position) {
    if (!code->has_monitors)
        return NULL;
    Position *positions = analyze(code).positions;
    uint16_t *registers = NULL;
    for (int32_t lock = positions[position].lock; lock >= 0; lock = positions[lock].lock)
        arrput(registers, candidate(code, lock, positions[lock].is_released[1]));
    free(positions);
    return registers;
}
