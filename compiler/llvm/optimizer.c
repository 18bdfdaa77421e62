#include "compiler/llvm/optimizer.h"

#include "compiler/llvm/object_file.h"
#include "compiler/llvm/reductions.h"

#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>

/* Our own passes have done what is particular to Java, so most methods need little from LLVM's. */
#define CLEAN_UP "instcombine<no-verify-fixpoint>,simplifycfg"
#define SHORT_PIPELINE "early-cse<memssa>," CLEAN_UP
#define LOOP_PIPELINE                                                                                       \
    SHORT_PIPELINE ",loop-mssa(loop-rotate,licm,simple-loop-unswitch<nontrivial>)," CLEAN_UP                \
    ",loop(indvars,loop-deletion,loop-unroll-full),gvn,"                                                                  \
    "loop-vectorize,loop-load-elim," CLEAN_UP ",loop-unroll<O2>,early-cse<memssa>," CLEAN_UP                \
    ",loop-mssa(licm)"

static const char *chosen_pipeline;

/* A frame's description, and the linker, allow for just the function that was lowered. */
static bool has_one_function(LLVMModuleRef module) {
    size_t count = 0;
    for (LLVMValueRef each = LLVMGetFirstFunction(module); each; each = LLVMGetNextFunction(each)) {
        if (LLVMIsDeclaration(each))
            continue;
        if (LLVMGetLinkage(each) != LLVMExternalLinkage)
            return false;
        count++;
    }
    return count == 1;
}

/* On the module, so that the text is what `opt -passes=` takes. */
static const char *run_chosen(LLVMTargetMachineRef machine, LLVMModuleRef module,
                              LLVMPassBuilderOptionsRef options) {
    if (!*chosen_pipeline)
        return NULL;
    const char *failure = keep_error(LLVMRunPasses(module, chosen_pipeline, machine, options));
    if (!failure && !has_one_function(module))
        return "LLVM's passes must not add, hide or remove a function";
    return failure;
}

const char *optimizer_run(LLVMTargetMachineRef machine, LLVMValueRef function, bool has_loops) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetLoopVectorization(options, true);
    LLVMPassBuilderOptionsSetLoopInterleaving(options, true);
    const char *usual = has_loops ? LOOP_PIPELINE : SHORT_PIPELINE;
    const char *failure = chosen_pipeline
                              ? run_chosen(machine, LLVMGetGlobalParent(function), options)
                              : keep_error(LLVMRunPassesOnFunction(function, usual, machine, options));
    LLVMDisposePassBuilderOptions(options);
    if (!failure && !chosen_pipeline)
        reduce_floats_as_integers(LLVMGetGlobalParent(function));
    return failure;
}

static const char *test_passes(LLVMTargetMachineRef machine, LLVMModuleRef module) {
    return optimizer_run(machine, LLVMGetFirstFunction(module), false);
}

const char *optimizer_set_passes(const char *pipeline) {
    chosen_pipeline = pipeline;
    return target_probe(test_passes);
}
