/* Setting LLVM up, and taking one graph through it. */
#include "compiler/llvm/lowering.h"

#include <link.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define TRIPLE "x86_64-pc-linux-gnu"

/* Our own passes have done what is particular to Java, so most methods need little from LLVM's. */
#define CLEAN_UP "instcombine<no-verify-fixpoint>,simplifycfg"
#define SHORT_PIPELINE "early-cse<memssa>," CLEAN_UP
#define LOOP_PIPELINE                                                                                       \
    SHORT_PIPELINE ",loop-mssa(loop-rotate,licm,simple-loop-unswitch)," CLEAN_UP ",loop(indvars),gvn,"      \
    "loop-vectorize,loop-load-elim," CLEAN_UP ",loop-unroll<O2>,early-cse<memssa>," CLEAN_UP                \
    ",loop-mssa(licm)"

static const char *const llvm_options[] = {
    "lungo",
    /* Every exit records the callee-saved registers, so values may stay in them across a call. */
    "-use-registers-for-deopt-values",
    /* A value that is recomputed for a call needs a register there, and a call may record more than there
       are. */
    "-restrict-statepoint-remat",
};

static const BackendHost *host;
static LLVMTargetMachineRef machine;
static LLVMTargetDataRef data_layout;
static LLVMPassBuilderOptionsRef pass_options;
static char failure_text[256];

static const char *keep_message(char *message) {
    snprintf(failure_text, sizeof failure_text, "%s", message);
    LLVMDisposeMessage(message);
    return failure_text;
}

/* Loading LLVM touches much of it that is never needed again. What is will be mapped back on its next use. */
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

static const char *start(const BackendHost *backend_host) {
    host = backend_host;
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMParseCommandLineOptions(COUNT_OF(llvm_options), llvm_options, "");
    LLVMTargetRef target;
    char *error;
    if (LLVMGetTargetFromTriple(TRIPLE, &target, &error))
        return keep_message(error);
    char *processor = LLVMGetHostCPUName(), *features = LLVMGetHostCPUFeatures();
    machine = LLVMCreateTargetMachine(target, TRIPLE, processor, features, LLVMCodeGenLevelLess, LLVMRelocPIC,
                                      LLVMCodeModelSmall);
    LLVMDisposeMessage(processor);
    LLVMDisposeMessage(features);
    data_layout = LLVMCreateTargetDataLayout(machine);
    pass_options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetLoopVectorization(pass_options, true);
    LLVMPassBuilderOptionsSetLoopInterleaving(pass_options, true);
    const char *failure = linker_start(host);
    dl_iterate_phdr(release_read_only_pages, NULL);
    return failure;
}

/* Without a handler, LLVM ends the process when it reports an error. */
static void note_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *failure) {
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        *(const char **)failure = keep_message(LLVMGetDiagInfoDescription(diagnostic));
}

static const char *optimize(LLVMModuleRef module, const IrGraph *graph) {
    char *message = NULL;
    if (host->verifies && LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
        return keep_message(message);
    LLVMDisposeMessage(message);
    const char *pipeline = graph->has_loops_to_optimize ? LOOP_PIPELINE : SHORT_PIPELINE;
    LLVMErrorRef error = LLVMRunPassesOnFunction(LLVMGetNamedFunction(module, FUNCTION_SYMBOL), pipeline,
                                                 machine, pass_options);
    if (error)
        fatal("LLVM refuses the pipeline: %s", LLVMGetErrorMessage(error));
    return NULL;
}

static void print_module(LLVMModuleRef module) {
    char *text = LLVMPrintModuleToString(module);
    puts(text);
    LLVMDisposeMessage(text);
    LLVMModuleRef copy = LLVMCloneModule(module);
    LLVMMemoryBufferRef assembly;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, copy, LLVMAssemblyFile, &text, &assembly)) {
        LLVMDisposeMessage(text);
    } else {
        fwrite(LLVMGetBufferStart(assembly), 1, LLVMGetBufferSize(assembly), stdout);
        LLVMDisposeMemoryBuffer(assembly);
    }
    LLVMDisposeModule(copy);
}

static const char *describe_and_link(LLVMMemoryBufferRef buffer, IrGraph *graph,
                                     CodeDescription *description) {
    size_t size = LLVMGetBufferSize(buffer);
    ObjectFile object =
        object_file_open(memcpy(arena_alloc(&graph->arena, size), LLVMGetBufferStart(buffer), size), size);
    const char *failure = describe_frames(&object, graph, description);
    return failure ? failure : link_object(&object, graph, description);
}

/* A context never forgets a constant or a piece of metadata, so each compile has its own. */
static const char *compile(IrGraph *graph, CodeDescription *description, bool prints) {
    const char *failure = NULL;
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, note_diagnostic, &failure);
    LLVMContextSetDiscardValueNames(context, true);
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext(FUNCTION_SYMBOL, context);
    LLVMSetTarget(module, TRIPLE);
    LLVMSetModuleDataLayout(module, data_layout);
    lower_graph(module, graph);
    failure = optimize(module, graph);
    if (prints && !failure)
        print_module(module);
    LLVMMemoryBufferRef buffer = NULL;
    char *error;
    if (!failure && LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &error, &buffer))
        failure = keep_message(error);
    if (!failure)
        failure = describe_and_link(buffer, graph, description);
    if (buffer)
        LLVMDisposeMemoryBuffer(buffer);
    LLVMContextDispose(context);
    return failure;
}

__attribute__((visibility("default"))) const Backend lungo_backend = {start, compile};
