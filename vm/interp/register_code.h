/* Register code: the one form in which a method is run and compiled, translated on its first call.
 * Locals and stack slots are numbered registers, the arguments first. wide, dup, jsr and two-slot values
 * are gone, and a synchronized method locks and unlocks with instructions and a handler of its own. So a
 * position and the live registers are the whole state of a frame.
 *
 * Positions are indices into `instructions`. The interpreter may change an instruction's handler and its
 * own cache, and keeps what it likes in operands that the operation does not use; the rest is fixed.
 *
 * Exception handlers lie after the code that they guard, so every cycle has a backward branch. A poll there
 * can deliver an exception from another thread, so for liveness that branch has handlers too. */
#pragma once

#include "vm/interp/operations.h"
#include "vm/object/value.h"

#include <stdio.h>

typedef struct Method Method;

typedef struct Instruction {
    const void *_Atomic handler;
    Operation op;
    JavaType type; /* Exact for fields, elements, calls and returns; otherwise widened. */
    uint16_t a, b, c;
    int32_t x;
    uint32_t cache; /* Private to the interpreter. */
} Instruction;

/* Tried in order. `handler` is a CATCH, and is reached in no other way. */
typedef struct CatchRange {
    uint32_t start, end, handler;
    uint16_t class_index; /* 0 catches everything. */
} CatchRange;

/* A source variable, in debuggable code. */
typedef struct ScopedVariable {
    uint32_t start, end; /* Bytecode indices. */
    uint16_t slot, number;
    JavaType type; /* Widened. */
} ScopedVariable;

typedef struct RegisterCode {
    Method *method;
    /* What it was translated from, in whose pool its indices are. A redefinition that leaves the method's
     * bytecode the same gives the Method another. */
    const struct MemberInfo *source;
    Instruction *instructions;
    uint16_t *bytecode_indices; /* By position. */
    CatchRange *catches;
    uint32_t length, catch_count, register_count;
    ScopedVariable *variables; /* An stb_ds array. Each counts as live while it is in scope. */
    bool has_monitors;
    bool counts_locks; /* See counted_locks.h. Such code is never compiled. */

    /* The rest is private to vm/interp/. */
    bool has_checked_end;                   /* See handlers/checked_frames.c. */
    _Atomic bool has_kept_profile;          /* See vm/query/kept/kept_profile.h. */
    uint32_t frame_size;                    /* In bytes. */
    uint64_t *_Atomic liveness[TYPE_COUNT]; /* Computed on first use. */
    struct PositionProfile *profiles;       /* NULL if there is no compiler. */
    uint64_t calls, call_alarm, back_edges, back_edge_alarm;
} RegisterCode;

void register_code_free(RegisterCode *code);

/* The part of its block that never changes, with no profile or cache: `size` bytes, released with free(). The
 * copy's arrays, other than the instructions, are still the original's. */
RegisterCode *register_code_copy_fixed(const RegisterCode *code, size_t *size);

void register_code_print(const RegisterCode *code, FILE *out);

/* The operands of an instruction with OP_LIST. For a call: the receiver and the declared arguments. */
typedef struct RegisterList {
    uint32_t count;
    const uint16_t *registers;
    const JavaType *types; /* Widened. */
} RegisterList;

typedef struct SwitchTable {
    uint32_t count;
    const int32_t *keys;     /* Ascending. */
    const uint32_t *targets; /* Positions, count + 1 of them: the default is last. */
} SwitchTable;

RegisterList instruction_list(const RegisterCode *code, const Instruction *instruction);
SwitchTable instruction_switch(const RegisterCode *code, const Instruction *instruction);
Value instruction_constant(const Instruction *instruction);

typedef enum MarkerKind { MARKER_STOP, MARKER_ENTRY } MarkerKind;

static inline bool marker_has_breakpoint(const Instruction *marker) {
    return marker->cache > 0;
}

static inline bool variable_is_in_scope(const RegisterCode *code, const ScopedVariable *variable,
                                        uint32_t position) {
    return variable->start <= code->bytecode_indices[position] &&
           code->bytecode_indices[position] < variable->end;
}

static inline uint32_t instruction_position(const RegisterCode *code, const Instruction *instruction) {
    return (uint32_t)(instruction - code->instructions);
}

static inline bool instruction_is_conditional(const Instruction *instruction) {
    return instruction->op >= OP_IF_EQ && instruction->op <= OP_IF_NOT_NULL;
}

static inline bool instruction_accesses_field(const Instruction *instruction) {
    return instruction->op >= OP_GET_FIELD && instruction->op <= OP_PUT_STATIC;
}

static inline bool instruction_is_call(const Instruction *instruction) {
    return instruction->op >= OP_INVOKE_STATIC && instruction->op <= OP_INVOKE_DYNAMIC;
}

/* The type of an operand with this role (see operations.h), widened; TYPE_VOID if there is none. */
JavaType role_type(char role, JavaType instruction_type);

/* Whether the instruction writes register a. */
bool instruction_has_result(const Instruction *instruction);

/* Liveness, as bit sets by register, 64 to a word. All three are thread-safe and never stop. */

/* What the method may still read when it is about to run `position`. */
const uint64_t *live_before(const RegisterCode *code, uint32_t position);

/* What it may still read while that instruction is under way and has read its operands: what lives on to
 * the next position, less the result, and what its exception handlers need. Written to `live`. */
void live_across(const RegisterCode *code, uint32_t position, uint64_t *live);

/* For each register, the widened type that it has before `position`, or TYPE_VOID if it is dead. */
void live_types(const RegisterCode *code, uint32_t position, JavaType *types);

/* Calls `visit` for each register that holds a live reference while a frame is at `position`. */
void live_references_for_each(const RegisterCode *code, uint32_t position,
                              void (*visit)(uint32_t number, void *context), void *context);
