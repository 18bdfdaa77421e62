/* The state of one translation, shared by its parts.
 * Blocks are translated as they are reached, into a draft, and put in order at the end. A failure is
 * remembered and leaves the state usable, so the loop over bytecodes is the only place that checks. */
#pragma once

#include "vm/classfile/bytecodes.h"
#include "vm/interp/records.h"
#include "vm/interp/translate/translate.h"
#include "vm/support/arena.h"

/* The type of a stack entry that jsr pushed. It needs no register, as each call has a copy of the code. */
#define RETURN_ADDRESS TYPE_VOID

/* The method's main body, or one copy of a subroutine. */
typedef struct Context {
    struct Context *caller;
    uint32_t number;
    uint32_t subroutine;          /* See Translator.subroutine_of. */
    uint32_t entry, return_index; /* The jsr's target, and the bytecode after the jsr. */
    int32_t return_local;         /* Where the return address was stored, or -1. */
} Context;

typedef enum BlockKind {
    BLOCK_PROLOGUE,
    BLOCK_EARLY_CATCH, /* Takes the exception just before a handler, for the code above it. */
    BLOCK_BODY,
    BLOCK_LATE_CATCH, /* Takes it at the method's end and jumps back, for the code at or below the handler. */
    BLOCK_UNLOCK,     /* A synchronized method's own handler. */
} BlockKind;

/* On entry, the stack entry at each depth is in the register for that depth. */
typedef struct Block {
    BlockKind kind;
    uint32_t number; /* In Translator.blocks. Draft branches name their targets by it. */
    uint32_t bytecode_index;
    Context *context;
    struct Block *next_at_index;
    uint32_t depth;
    JavaType *stack_types;

    uint32_t first, length;  /* In the draft. */
    uint32_t guarded_length; /* Leaves out the unlocking and return at its end, if any. */
    bool needs_handlers;
    uint32_t position;
} Block;

typedef struct DraftInstruction {
    Instruction instruction;
    uint16_t bytecode_index;
} DraftInstruction;

enum { STARTS_INSTRUCTION = 1, STARTS_BLOCK = 2, HAS_MARKER = 4 };

typedef struct Translator {
    Method *method;
    const ClassFile *file;
    CodeAttribute source;
    bool with_profile;
    Arena arena;
    TranslationError error;

    /* By bytecode index. */
    uint8_t *marks;
    uint32_t *subroutine_of; /* Numbered from 1, the main body; NULL if there is no jsr. */
    Block **blocks_at;

    Block **blocks; /* This and the next two grow. */
    DraftInstruction *draft;
    uint64_t *records;
    uint32_t context_count;
    Block *unlock_block; /* NULL unless the method is synchronized. */
    uint16_t lock_register;

    Block *block;
    uint32_t bytecode_index;
    bool last_pushed_result; /* The newest instruction wrote a register that only the stack knows of. */

    StackEntry *stack;
    uint32_t depth;
    uint16_t *local_registers, *stack_registers; /* The number plus one, once there is one. */
    uint32_t *stack_uses;                        /* By register: the stack entries that are in it. */
    uint32_t register_count;

    SlotMap *slot_map; /* NULL unless one is being made. */
} Translator;

/* draft.c */

void translator_fail(Translator *translator, const char *reason);

/* The result is valid until the next one is added. */
Instruction *draft_add(Translator *translator, Operation op, JavaType type);

/* Adds a zeroed record, with TypeCounters before it if asked, and returns the `cache` that names it. */
uint32_t draft_add_record(Translator *translator, size_t size, bool with_type_counters);
void *draft_record(const Translator *translator, uint32_t cache);

/* block_map.c */

/* Checks where the instructions, jumps and handlers lie, and fills in `marks` and `subroutine_of`. */
void block_map_build(Translator *translator);

/* markers.c */

/* Adds HAS_MARKER to `marks`. */
void markers_place(Translator *translator);

/* An stb_ds array, once all blocks are translated. */
ScopedVariable *scoped_variables(const Translator *translator);

/* blocks.c */

Block *block_new(Translator *translator, BlockKind kind, Context *context, uint32_t bytecode_index);
Context *context_new(Translator *translator, Context *caller, uint32_t entry, uint32_t return_index);

/* The block that control reaches at `bytecode_index` from `context`, with `depth` entries of the stack. */
Block *block_reach(Translator *translator, Context *context, uint32_t bytecode_index, uint32_t depth);

/* The block that takes an exception from `block` for this entry; NULL if the entry does not guard it. */
Block *block_catcher(Translator *translator, const Block *block, HandlerEntry entry);

/* operand_stack.c */

void stack_create(Translator *translator);
void stack_enter_block(Translator *translator, const Block *block);

uint16_t register_new(Translator *translator);
uint16_t register_of_local(Translator *translator, uint32_t local);

void stack_push_constant(Translator *translator, JavaType type, Value value);
void stack_push_register(Translator *translator, JavaType type, uint16_t number);

/* Gives the newest instruction a register for its result, and pushes that unless the type is void. */
void stack_push_result(Translator *translator, JavaType type);

/* Pops `count` operands of these widened types, the last from the top, and gives their registers. */
void stack_pop_operands(Translator *translator, uint32_t count, const JavaType *types, uint16_t *numbers);

/* Pops the top entry only if it is an int constant. */
bool stack_pop_int_constant(Translator *translator, int32_t *value);

void stack_pop_into_local(Translator *translator, JavaType type, uint32_t local);

/* Makes the stack let go of a register that is about to be written. */
void stack_vacate(Translator *translator, uint16_t number);

/* For pop, dup and swap, in all their forms. */
void stack_shuffle(Translator *translator, uint8_t opcode);

/* Puts all but the top `operands` entries where the next block expects them. */
void stack_settle(Translator *translator, uint32_t operands);

/* assemble.c */

RegisterCode *draft_assemble(Translator *translator);
