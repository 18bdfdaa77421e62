/* Installed code. It moves from IN_USE to RETIRED or INVALID, and is freed at a later safepoint at which no
 * frame is in it. A thread passes no safepoint between finding an entry and having a frame there.
 * States and lists change under the hierarchy lock.
 * Code keeps its classes and constants alive only while it has frames, and is freed when any of them dies. */
#pragma once

#include "vm/code/dependencies.h"
#include "vm/code/native_frame.h"

typedef enum CodeState {
    CODE_IN_USE,
    CODE_RETIRED, /* Not entered again, but its frames run on. */
    CODE_INVALID, /* An assumption has failed: its frames deoptimize when they are returned to. */
} CodeState;

struct CompiledCode {
    CodeDescription description;
    _Atomic CodeState state;
    _Atomic uint32_t exit_count;
    bool has_frames;         /* Scratch for a sweep. */
    uint32_t parked_frames;  /* See vm/thread/continuation/parked_stacks.h. */
    Assumption *assumptions; /* An stb_ds array. */
    uint32_t index;          /* In the list of all installed code. */
};

static inline const void *code_entry(const CompiledCode *code) {
    return code->description.start + code->description.entry_offset;
}

/* Where the frame that `link` returns to stands. `return_address` is the link's, before any diversion. */
const CodeSite *code_site(const CompiledCode *code, const NativeFrame *link, const void *return_address);

/* Takes over both arguments, and retires the code that this replaces. Returns false, having freed them, if
 * an assumption no longer holds, the epoch has changed, or code of a higher tier is in its place. */
bool code_install(Thread *thread, CodeDescription *description, Assumption *assumptions);

/* How many pieces have ever been installed. */
uint64_t code_install_count(void);

/* Visits all code that is not yet freed. The world is stopped, or the caller has the hierarchy lock. */
void code_for_each(void (*visit)(const CompiledCode *code, void *context), void *context);

/* The code in use for this loop header, or NULL. */
CompiledCode *code_for_loop(const Method *method, uint32_t position);

/* These need the hierarchy lock. A sweep stops the world, diverts the frames of invalid code and frees what
 * it can. */
void code_take_out_of_use(CompiledCode *code, CodeState state);
void code_sweep(Thread *thread);

/* What a sweep does for one stack: visits the code of each frame, and diverts those that must not go on. */
void code_sweep_stack(Thread *thread, void (*visit)(CompiledCode *code, void *context), void *context);

/* Under that lock, for a class whose methods or fields are about to behave differently. Compiles that are
 * under way come to nothing. Until the first call, code does not list the permanent classes that it uses, and
 * all goes.
 */
void code_invalidate_users(const Class *class);

/* How often that has been called. */
extern _Atomic uint32_t code_epoch;

/* Makes the code that is out of use name other methods, for its frames. The world is stopped. */
void code_replace_methods(Method *(*replacement)(Method *method));

/* While code is held back, for a debugger that follows each step, all runs in the interpreter. The code
 * stays, dormant. */
void code_hold_back(Thread *thread, bool holds);
extern _Atomic bool code_is_held_back;

/* Finding cold code costs hot code nothing. Each eviction makes all code dormant: its next call goes to the
 * interpreter, whose alarm wakes it. What is still dormant at the next eviction is freed, and so is the code
 * for loop headers. */
void code_evict_dormant(Thread *thread);
void code_wake(Thread *thread, const Method *method);

/* For a full collection: before marking, and once the classes that are unloading have been flagged. */
typedef struct RootVisitor RootVisitor;
void code_visit_roots(RootVisitor *visitor);
void code_drop_dead(void);
