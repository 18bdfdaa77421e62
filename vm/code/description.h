/* What the compiler says of a piece of machine code, so that its frames can be walked, unwound and turned
 * back into interpreter frames. Registers have their DWARF numbers. */
#pragma once

#include "vm/code/exit_reasons.h"
#include "vm/compiler_hooks.h"
#include "vm/interp/interpreter.h"

typedef enum MachineRegister {
    RAX,
    RDX,
    RCX,
    RBX,
    RSI,
    RDI,
    RBP,
    RSP,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15,
    MACHINE_REGISTER_COUNT,
} MachineRegister;

/* Java's arguments that are passed in registers. The Thread takes the first of the six integer ones. */
enum { INTEGER_ARGUMENT_COUNT = 5, VECTOR_ARGUMENT_COUNT = 8 };

/* One Java activation at a call site; inlining makes a chain of them. */
typedef struct InlinedScope {
    Method *method;
    const struct InlinedScope *caller;
    uint32_t position;
    uint16_t bytecode_index;
} InlinedScope;

typedef enum __attribute__((packed)) LocationKind {
    IN_REGISTER,      /* `base` itself. */
    IN_MEMORY,        /* At `base` plus `number`. */
    IS_CONSTANT,      /* `number`, sign-extended. */
    IS_WIDE_CONSTANT, /* wide_constants[number] */
    IS_VIRTUAL,       /* The site's virtual object with the index `number`. */
    END_OF_SCOPE,
} LocationKind;

/* Where the value of one live interpreter register is. */
typedef struct ValueLocation {
    LocationKind kind;
    uint8_t base : 4;
    bool is_root : 1;     /* Of the locations of one reference, just one is. */
    bool stays_dirty : 1; /* Of a root: the code stores into it without marking its card. */
    uint16_t target;
    int32_t number;
} ValueLocation;

static inline const ValueLocation *next_run(const ValueLocation *location) {
    while (location->kind != END_OF_SCOPE)
        location++;
    return location + 1;
}

/* The run of a virtual object starts with its class word, and with its length or, for a box, the array of
 * those that valueOf keeps. Each part after that is a field or element that is not zero, or with no type the
 * number of times that it is locked. */
enum { VIRTUAL_CLASS, VIRTUAL_SHAPE, VIRTUAL_FIRST_PART };
enum { VIRTUAL_OFFSET_BITS = 12, MAX_VIRTUAL_SIZE = 1 << VIRTUAL_OFFSET_BITS, LOWEST_CACHED_BOX = -128 };

static inline uint16_t virtual_part(JavaType type, uint32_t offset) {
    return (uint16_t)(type << VIRTUAL_OFFSET_BITS | offset);
}

static inline JavaType virtual_part_type(ValueLocation part) {
    return part.target >> VIRTUAL_OFFSET_BITS;
}

static inline uint32_t virtual_part_offset(ValueLocation part) {
    return part.target % MAX_VIRTUAL_SIZE;
}

/* What happens when the call at a site throws. */
typedef enum __attribute__((packed)) ExceptionAction {
    EXCEPTION_PASSES,      /* No scope has a handler here: the frame is dropped. */
    EXCEPTION_DEOPTIMIZES, /* One has, but it was not compiled. */
    EXCEPTION_RESTARTS, /* Of an allocation that was moved: the frame deoptimizes, and the error is dropped.
                         */
    EXCEPTION_RETURNS,  /* The call returns, and the code looks for the pending exception. */
} ExceptionAction;

/* A call that can stop, throw or walk the stack. */
typedef struct CodeSite {
    uint32_t return_offset; /* From the entry. Not in quick code. */
    uint32_t scope;         /* The innermost, in `scopes`. */
    /* A run for each scope, the innermost first; one for the other live references; and one for each virtual
     * object. Each ends with END_OF_SCOPE. */
    uint32_t first_location;
    uint8_t virtual_count;
    bool resumes_after : 1; /* The call completes its instruction; otherwise that is run again. */
    ExceptionAction on_exception : 2;
    bool is_hoisted : 1;   /* For the compiler: the guards that exit here were moved out of a loop. */
    uint16_t exit_reasons; /* Theirs, as a bit for each ExitReason. */
} CodeSite;

/* The instructions from this offset from the entry, up to the next range, came from origins[origin]. */
typedef struct CodeRange {
    uint32_t offset, origin;
} CodeRange;

enum { METHOD_ENTRY = -1 };

/* The arrays are stb_ds arrays, which installed code takes over. */
typedef struct CodeDescription {
    Method *method;
    int32_t loop_position; /* Or METHOD_ENTRY. */
    Tier tier;
    uint32_t number;      /* Of the compile, in its log and its page; otherwise 0. */
    uint32_t weight;      /* The compiler's own measure of its size. */
    bool accesses_arenas; /* It may rely on a check of an arena that it made before a poll. */
    uint8_t *start;       /* From code_region_allocate. */
    uint32_t size, entry_offset;
    /* For each callee-saved register, the word at which the frame keeps it, from rbp; 0 if it does not. */
    int8_t saved_at[MACHINE_REGISTER_COUNT];
    /* Before each call, quick code stores the site's index in its frame, this many bytes from rbp. */
    int32_t site_index_at;
    CodeSite *sites; /* In peak code, by ascending return_offset. */
    InlinedScope *scopes;
    ValueLocation *locations;
    uint64_t *wide_constants;
    CodeRange *ranges;     /* This and the next only under -XX:+DebugNonSafepoints. */
    InlinedScope *origins; /* With no positions. */
    Ref *objects;          /* The constant table, in low memory. */
    uint32_t object_count;
    const Class **classes; /* All that the compile relied on and that can be unloaded. */
    uint32_t epoch; /* code_epoch when the compile began. Unless it is 0, `classes` has permanent ones too. */
} CodeDescription;

/* Frees the arrays, the constant table and the place in the code region. */
void code_description_free(CodeDescription *description);

/* Frees just what the back end has filled in. */
void code_description_drop_code(CodeDescription *description);
