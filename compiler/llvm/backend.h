/* The back end is a library of its own, so that LLVM is mapped only once there is something to compile.
 * It exports one Backend, and reaches the VM only through the host that it is given. */
#pragma once

#include "compiler/ir/graph.h"
#include "compiler/llvm/relocation.h"
#include "vm/support/clock.h"

#define BACKEND_LIBRARY "liblungo-llvm.so"
#define BACKEND_SYMBOL "lungo_backend"

typedef struct BackendHost {
    uint32_t (*runtime_call_address)(RuntimeCall call);
    uintptr_t (*runtime_call_target)(RuntimeCall call);
    uint32_t (*routine_address)(const Routine *routine);
    uint8_t *(*allocate_code)(size_t size);
    void (*write_code)(uint8_t *start, const void *bytes, size_t size);
    void (*abandon)(const char *why); /* Leaves the present compile, if there is one. */
    uint32_t card_table;
    bool verifies;
} BackendHost;

typedef enum InjectedError {
    INJECT_NOTHING,
    INJECT_FATAL_ERROR,
    INJECT_ABORT,
    INJECT_FAULT,
    INJECT_STACK_OVERFLOW,
    INJECT_OUT_OF_MEMORY,
    INJECT_LINKER_FAULT,
    INJECT_VM_FAULT, /* This one is not LLVM's, and is a crash. */
    INJECTED_ERROR_COUNT,
} InjectedError;

/* A function at three stages, as text that is released with free(). NULL for a stage that it did not reach.
 */
typedef struct Listings {
    char *lowered, *optimized, *assembly;
    bool is_brief;     /* Only `optimized` is wanted. */
    bool ends_compile; /* No code is wanted. */
} Listings;

/* One function to make. The description's constant table is already set, and the back end fills in the rest.
 */
typedef struct Unit {
    IrGraph *graph;
    CodeDescription *description;
    bool prints; /* Writes the LLVM IR and the assembly to standard output. */
    InjectedError injected_error;
    Listings *listings;       /* If set, it is filled in. Such a unit is compiled alone. */
    Relocation **relocations; /* If set, an stb_ds array that they are added to. Only for peak code. */
} Unit;

typedef enum Phase {
    PHASE_BUILD,
    PHASE_PASSES,
    PHASE_LOWER,
    PHASE_OPTIMIZE,
    PHASE_EMIT,
    PHASE_LINK,
    PHASE_INSTALL,
    PHASE_COUNT
} Phase;

/* What compiling has cost. Each step adds to it. */
typedef struct Effort {
    int64_t nanoseconds[PHASE_COUNT];
    int64_t phase_start;
    uint32_t fallbacks; /* From FastISel to SelectionDAG. */
} Effort;

static inline void effort_end_phase(Effort *effort, Phase phase) {
    int64_t now = monotonic_nanoseconds();
    effort->nanoseconds[phase] += now - effort->phase_start;
    effort->phase_start = now;
}

/* The time since the last phase ended counts for none. */
static inline void effort_skip(Effort *effort) {
    effort->phase_start = monotonic_nanoseconds();
}

#define REGION_IS_FULL "there is no room for more code"

/* In LLVM's words. */
typedef struct Target {
    const char *processor, *features;
} Target;

/* LLVM's state for one thread and one tier. */
typedef struct Session Session;

typedef struct Backend {
    /* Once, before the rest. Returns NULL, or why it failed. */
    const char *(*start)(const BackendHost *host);
    Session *(*open)(Tier tier);
    /* Makes all the units or, returning why, none. The text lasts until the session's next use.
     * Only quick code comes in batches. */
    const char *(*compile)(Session *session, const Unit *units, size_t count, Effort *effort);
    /* After the thread has abandoned a compile: a session in place of the one that it used. */
    Session *(*recover)(Tier tier);
    /* Gives back the memory that LLVM's own code takes. It returns as it is needed. */
    void (*rest)(void);
    /* These replace the peak tier's defaults, before any session is opened. Each returns NULL, or why it
     * cannot. A processor alone has its own features. With `runs_code`, none is used that this one lacks. */
    const char *(*set_target)(const char *processor, const char *features, bool runs_code);
    const char *(*set_passes)(const char *pipeline);
    Target (*peak_target)(void);
} Backend;
