#include "compiler/driver/backend_guard.h"

#include "compiler/driver/backend_library.h"
#include "vm/support/embedder.h"
#include "vm/support/fault_guard.h"
#include "vm/support/flags.h"
#include "vm/support/native_symbols.h"
#include "vm/support/prefix.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MAX_ERRORS = 20, /* Of a tier. */
    SECONDS_TO_RECOVER = 30,
    THREAD_STACK_SIZE = 32 << 20, /* LLVM recurses. Only what it uses is ever touched. */
    BACKEND_STACK_GUARD = 256 << 10,
    STACK_RESERVE = BACKEND_STACK_GUARD / 2,
    UNCACHED_BLOCK_SIZE = 16 << 10,
    TRAP_FLAG = 0x100,
};

static _Atomic int error_counts[TIER_COUNT];
static _Thread_local char *stack_bottom;
static _Thread_local bool is_reserve_open;

static InjectedError injected_error;
static const char *injected_in;

void backend_guard_start(void) {
    static const char *const kinds[INJECTED_ERROR_COUNT] = {
        "", "fatal:", "abort:", "fault:", "stack:", "memory:", "link:", "vm:"};
    for (InjectedError error = INJECT_NOTHING + 1; flags.inject_llvm_error && error < COUNT_OF(kinds);
         error++) {
        if (starts_with(flags.inject_llvm_error, kinds[error])) {
            injected_error = error;
            injected_in = flags.inject_llvm_error + strlen(kinds[error]);
        }
    }
    if (flags.inject_llvm_error && !injected_error)
        fatal_at_start(
            "-XX:InjectLLVMError needs KIND:TEXT, with fatal, abort, fault, stack, memory, link or vm");
}

int backend_start_thread(pthread_t *id, void *(*run)(void *context), void *context) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    pthread_attr_setguardsize(&attributes, BACKEND_STACK_GUARD);
    int error = pthread_create(id, &attributes, run, context);
    pthread_attr_destroy(&attributes);
    return error;
}

static void find_stack_bottom(void) {
    pthread_attr_t attributes;
    size_t size;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, (void **)&stack_bottom, &size);
        pthread_attr_destroy(&attributes);
    }
}

static void set_reserve_open(bool is_open) {
    mprotect(stack_bottom - STACK_RESERVE, STACK_RESERVE, is_open ? PROT_READ | PROT_WRITE : PROT_NONE);
    is_reserve_open = is_open;
}

static bool is_in_backend(const void *address) {
    const char *library = native_library_at(address).name;
    return library && strcasestr(library, "llvm");
}

/* The stack most likely runs out in malloc, which holds a lock that other threads need. So such a function
 * gets a reserve, and runs one instruction at a time until it has returned. */
static FaultVerdict judge(int number, const siginfo_t *info, ucontext_t *registers) {
    greg_t *values = registers->uc_mcontext.gregs;
    const void *address = (const void *)values[REG_RIP];
    bool is_overflow =
        number == SIGSEGV && (size_t)(stack_bottom - (char *)info->si_addr) <= BACKEND_STACK_GUARD;
    bool is_step = number == SIGTRAP && is_reserve_open;
    if (!is_overflow && !is_step)
        return is_in_vm_library(address) ? FAULT_IS_FATAL : FAULT_ENDS_WORK;
    if (is_in_backend(address) || (is_overflow && is_reserve_open))
        fault_guard_abandon("its stack is full");
    if (is_overflow)
        set_reserve_open(true);
    values[REG_EFL] |= TRAP_FLAG;
    return FAULT_IS_MENDED;
}

static void try_malloc(void *unused) {
    void *volatile block = malloc(UNCACHED_BLOCK_SIZE);
    free(block);
}

static void renew_session(void *context) {
    Batch *batch = context;
    batch->session = batch->backend->recover(batch->tier);
}

static void recover(Batch *batch, const char *error) {
    if (is_reserve_open)
        set_reserve_open(false);
    if (fault_guard_run((GuardedWork){try_malloc, .seconds = SECONDS_TO_RECOVER}))
        fatal("an error in LLVM (%s) has left malloc unusable", error);
    bool is_lost = fault_guard_run((GuardedWork){renew_session, batch, SECONDS_TO_RECOVER}) != NULL;
    int added = is_lost ? MAX_ERRORS : 1, before = atomic_fetch_add(&error_counts[batch->tier], added);
    if (before < MAX_ERRORS && before + added >= MAX_ERRORS)
        vm_warn("The compiler's %s tier is switched off after errors in LLVM", tier_name(batch->tier));
}

typedef struct Attempt {
    Batch *batch;
    const Unit *units;
    size_t count;
    const char *failure;
} Attempt;

static void compile(void *context) {
    Attempt *attempt = context;
    Batch *batch = attempt->batch;
    attempt->failure =
        batch->backend->compile(batch->session, attempt->units, attempt->count, &batch->effort);
}

static void warn(const Batch *batch, const Job *first, size_t count, const char *error) {
    if (count == 1)
        vm_warn("LLVM failed on %s, which goes without %s code: %s", first->name, tier_name(batch->tier),
                error);
    else
        vm_warn("LLVM failed on a batch of %zu methods, which are now tried one by one: %s", count, error);
}

const char *backend_compile_guarded(Batch *batch, Job **jobs, size_t count) {
    if (error_counts[batch->tier] >= MAX_ERRORS)
        return "the tier is switched off";
    if (!stack_bottom)
        find_stack_bottom();
    Unit units[count];
    for (size_t i = 0; i < count; i++) {
        bool is_victim = injected_error && strstr(jobs[i]->name, injected_in);
        units[i] = (Unit){&jobs[i]->graph,   &jobs[i]->description,
                          jobs[i]->prints,   is_victim ? injected_error : INJECT_NOTHING,
                          jobs[i]->listings, jobs[i]->conditions ? &jobs[i]->relocations : NULL};
    }
    Attempt attempt = {batch, units, count};
    backend_enter();
    const char *error = fault_guard_run((GuardedWork){compile, &attempt, .judge = judge});
    if (error) {
        warn(batch, jobs[0], count, error);
        recover(batch, error);
    }
    backend_leave();
    return error ? "LLVM failed" : attempt.failure;
}
