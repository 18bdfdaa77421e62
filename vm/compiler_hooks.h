/* All that vm/ knows of the compiler. */
#pragma once

#include "vm/support/basics.h"

#include <stdio.h>

typedef struct CodeDescription CodeDescription;
typedef struct CodeSite CodeSite;
typedef struct CompiledCode CompiledCode;
typedef struct RegisterCode RegisterCode;
typedef struct Thread Thread;

/* The ways in which a method can run, from the slowest. */
typedef enum __attribute__((packed)) Tier { TIER_INTERPRETER, TIER_QUICK, TIER_PEAK, TIER_COUNT } Tier;

static inline const char *tier_name(Tier tier) {
    return tier == TIER_PEAK ? "peak" : tier == TIER_QUICK ? "quick" : "interpreted";
}

/* Compiled code has met what it was not compiled for. Code for a loop header is retired at its first such
 * exit; other code stays until it is replaced. */
typedef struct CodeExit {
    RegisterCode *code;
    uint32_t count; /* Of this piece of code's exits so far. */
    Tier tier;
    bool is_loop_entry, is_hoisted;
} CodeExit;

/* The first two are called by the interpreter and by quick code when an alarm (profile_set_alarm) goes off,
 * with the frame published. They set the next alarm, may stop at a safepoint, and never throw. The first
 * alarms go off at the first call and the first back edge. */
typedef struct CompilerHooks {
    /* Afterwards the interpreter runs this call in method->compiled, if that is set. */
    void (*method_is_hot)(Thread *thread, RegisterCode *code);
    /* `position` is the target of the back edge. Returns whether the frame, which runs in that tier, should
     * move to the code for the loop (code_for_loop). */
    bool (*loop_is_hot)(Thread *thread, RegisterCode *code, uint32_t position, Tier running);
    void (*code_exited)(Thread *thread, CodeExit exit);
    /* These two only under -XX:CompileLog. They do not stop, and the second may come inside a collection. */
    void (*frame_deoptimized)(const CodeDescription *code, const CodeSite *site, const char *reason);
    void (*code_invalidated)(const CodeDescription *code, const char *reason);
    /* The world is stopped, and the register code of each class that is unloading is about to be freed. */
    void (*forget_unloading)(void);
    /* Called once, when the class library has booted. */
    void (*start)(Thread *thread);
    /* Called before exit(). Afterwards no compile is running, or will start. */
    void (*stop)(void);
    uint64_t (*compile_milliseconds)(void);
    void (*print_compiles)(FILE *out); /* For a crash report. */
    void (*print_cache)(FILE *out);    /* Needs no thread, and no call of `start`. */
} CompilerHooks;

/* What this library was linked with: NULL in the client library. */
extern const CompilerHooks *const linked_compiler;

/* The same, but also NULL under -Xint. Set before any Java code runs. */
extern const CompilerHooks *compiler_hooks;
