/* Register code: the one form in which a method is run and compiled, translated on its first call.
 * Locals and stack slots are numbered registers, the arguments first. wide, dup, jsr and two-slot values
 * are gone, and a synchronized method locks and unlocks with instructions and a handler of its own. So a
 * position and the live registers are the whole state of a frame.
 *
 * Positions are indices into `instructions`. The interpreter may change an instruction's handler and its
 * own cache; the rest is fixed. */
#pragma once

#include "vm/interp/operations.h"
#include "vm/object/value.h"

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

typedef struct RegisterCode {
    Method *method;
    Instruction *instructions;
    uint16_t *bytecode_indices; /* By position. */
    CatchRange *catches;
    uint32_t length, catch_count, register_count;
    struct Liveness *_Atomic liveness; /* Computed on first use. */
} RegisterCode;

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

/* Liveness, as bit sets by register, 64 to a word. All three are thread-safe and never stop. */

/* What the method may still read when it is about to run `position`. */
const uint64_t *live_before(const RegisterCode *code, uint32_t position);

/* What it may still read while that instruction is under way and has read its operands: what lives on to
 * the next position, less the result, and what its exception handlers need. Written to `live`. */
void live_across(const RegisterCode *code, uint32_t position, uint64_t *live);

/* For each register, the widened type that it has before `position`, or TYPE_VOID if it is dead. */
void live_types(const RegisterCode *code, uint32_t position, JavaType *types);
