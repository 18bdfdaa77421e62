/* Setting LLVM up, and taking a batch of graphs through it. */
#include "compiler/llvm/listings.h"
#include "compiler/llvm/lowering.h"
#include "compiler/llvm/optimizer.h"

#include <link.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *const llvm_options[] = {
    "lungo",
    /* Every exit records the callee-saved registers, so values may stay in them across a call. */
    "-use-registers-for-deopt-values",
    /* A value that is recomputed for a call needs a register there, and a call may record more than there
       are. */
    "-restrict-statepoint-remat",
    /* Last, since only some processors get it. */
    "-x86-branches-within-32B-boundaries",
};

/* These cannot cache the decoded form of a jump that touches a 32-byte boundary. */
static bool has_jump_erratum(void) {
    return __builtin_cpu_is("skylake") || __builtin_cpu_is("skylake-avx512") ||
           __builtin_cpu_is("cascadelake") || __builtin_cpu_is("cooperlake");
}

struct Session {
    LLVMTargetMachineRef machine;
    LLVMTargetDataRef data_layout;
    /* Of the present compile. */
    Effort *effort;
    const char *failure;
};

static const BackendHost *host;

static int release_read_only_pages(struct dl_phdr_info *library, size_t size, void *unused) {
    for (int i = 0; strstr(library->dlpi_name, "libLLVM") && i < library->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &library->dlpi_phdr[i];
        size_t page = (size_t)getpagesize();
        uintptr_t start = align_up(library->dlpi_addr + segment->p_vaddr, page);
        uintptr_t end = (library->dlpi_addr + segment->p_vaddr + segment->p_filesz) / page * page;
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) && start < end)
            madvise((void *)start, end - start, MADV_DONTNEED);
    }
    return 0;
}

static void rest(void) {
    dl_iterate_phdr(release_read_only_pages, NULL);
}

static void abandon(const char *why) {
    host->abandon(strdup(why) ?: "it is out of memory");
}

static void fail_for_llvm(const char *why) {
    fatal("%s", why);
}

static const char *start(const BackendHost *backend_host) {
    host = backend_host;
    fatal_hook = abandon;
    LLVMInstallFatalErrorHandler(fail_for_llvm);
    LLVMParseCommandLineOptions((int)COUNT_OF(llvm_options) - !has_jump_erratum(), llvm_options, "");
    const char *failure = target_start() ?: linker_start(host);
    rest(); /* Loading LLVM touches much of it that is never needed again. */
    return failure;
}

static Session *open_session(Tier tier) {
    Session *session = checked_calloc(1, sizeof *session);
    session->machine = target_new_machine(tier);
    session->data_layout = LLVMCreateTargetDataLayout(session->machine);
    return session;
}

static Session *recover(Tier tier) {
    linker_recover();
    return open_session(tier);
}

/* Without a handler, LLVM ends the process when it reports an error. */
static void note_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context) {
    Session *session = context;
    char *text = LLVMGetDiagInfoDescription(diagnostic);
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        session->failure = keep_failure(text);
    /* SelectionDAG would reorder accesses that quick code leaves plain. */
    if (strstr(text, "FastISel")) {
        session->effort->fallbacks++;
        session->failure = keep_failure(text);
    }
    LLVMDisposeMessage(text);
}

static void print_module(const Session *session, LLVMModuleRef module) {
    char *text = list_module(module), *assembly = list_assembly(session->machine, module);
    printf("%s\n%s", text, assembly);
    free(text);
    free(assembly);
}

static const char *fill_module(const Session *session, LLVMModuleRef module, const Unit *units,
                               size_t count) {
    LLVMValueRef function = NULL;
    bool prints = false;
    for (size_t i = 0; i < count; i++) {
        function = lower_graph(module, host, units[i].graph, (unsigned)i);
        inject_error(units[i].injected_error, host, function);
        prints |= units[i].prints;
    }
    char *message = NULL;
    if (host->verifies && LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
        return keep_message(message);
    LLVMDisposeMessage(message);
    effort_end_phase(session->effort, PHASE_LOWER);
    Listings *listings = units->listings;
    if (listings && !listings->is_brief) {
        listings->lowered = list_module(module);
        effort_skip(session->effort);
    }
    const char *failure = NULL;
    if (units->graph->tier == TIER_PEAK)
        failure = optimizer_run(session->machine, function, units->graph->has_loops_to_optimize);
    effort_end_phase(session->effort, PHASE_OPTIMIZE);
    if (listings && !failure) {
        listings->optimized = list_module(module);
        listings->assembly = listings->is_brief ? NULL : list_assembly(session->machine, module);
        effort_skip(session->effort);
    }
    if (prints)
        print_module(session, module);
    return failure;
}

static const char *emit_and_link(const Session *session, LLVMModuleRef module, const Unit *units,
                                 size_t count) {
    LLVMMemoryBufferRef buffer;
    char *error;
    if (LLVMTargetMachineEmitToMemoryBuffer(session->machine, module, LLVMObjectFile, &error, &buffer))
        return keep_message(error);
    size_t size = LLVMGetBufferSize(buffer);
    ObjectFile object = object_file_open(
        memcpy(arena_alloc(&units->graph->arena, size), LLVMGetBufferStart(buffer), size), size);
    LLVMDisposeMemoryBuffer(buffer);
    effort_end_phase(session->effort, PHASE_EMIT);
    const char *failure = session->failure ? session->failure : describe_frames(&object, units, count);
    origins_describe(&object, units);
    return failure ? failure : link_object(&object, units, count);
}

/* A context never forgets a constant or a piece of metadata, so each batch has its own. */
static const char *compile(Session *session, const Unit *units, size_t count, Effort *effort) {
    session->effort = effort;
    session->failure = NULL;
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, note_diagnostic, session);
    LLVMContextSetDiscardValueNames(context, true);
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("batch", context);
    LLVMSetTarget(module, TRIPLE);
    LLVMSetModuleDataLayout(module, session->data_layout);
    const char *failure = fill_module(session, module, units, count);
    if (!failure && !(units->listings && units->listings->ends_compile))
        failure = emit_and_link(session, module, units, count);
    effort_end_phase(effort, PHASE_LINK);
    LLVMContextDispose(context);
    effort_end_phase(effort, PHASE_LOWER);
    return failure;
}

__attribute__((visibility("default"))) const Backend lungo_backend = {
    start, open_session, compile, recover, rest, target_set, optimizer_set_passes, target_for_peak};
