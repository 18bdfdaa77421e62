#include "compiler/llvm/target.h"

#include "compiler/llvm/object_file.h"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <string.h>

#define PROBE_SOURCE                                                                                         \
    "target triple = \"" TRIPLE "\"\n"                                                                       \
    "define void @probe(ptr %callee, ptr %place) {\n"                                                        \
    "  br label %loop\n"                                                                                     \
    "loop:\n"                                                                                                \
    "  %value = load double, ptr %place\n"                                                                   \
    "  %sum = fadd double %value, %value\n"                                                                  \
    "  store double %sum, ptr %place\n"                                                                      \
    "  %again = call i1 %callee()\n"                                                                         \
    "  br i1 %again, label %loop, label %end\n"                                                              \
    "end:\n"                                                                                                 \
    "  ret void\n"                                                                                           \
    "}\n"

static LLVMTargetRef target;
static const char *peak_processor, *peak_features;
static bool is_for_host = true;

const char *target_start(void) {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    peak_processor = LLVMGetHostCPUName();
    peak_features = LLVMGetHostCPUFeatures();
    char *error;
    return LLVMGetTargetFromTriple(TRIPLE, &target, &error) ? keep_message(error) : NULL;
}

Target target_for_peak(void) {
    return (Target){peak_processor, peak_features};
}

bool target_surely_has(const char *feature) {
    size_t length = strlen(feature);
    for (const char *at = peak_features; is_for_host && (at = strchr(at, '+')); at++) {
        if (strcspn(at + 1, ",") == length && strncmp(at + 1, feature, length) == 0)
            return true;
    }
    return false;
}

/* A target that was set may lack such registers, and LLVM would then pass each vector in pieces. */
void target_pass_in_registers(LLVMValueRef function, unsigned vector_bytes) {
    static const char key[] = "target-features";
    enum { SSE_BYTES = 16, AVX_BYTES = 32 };
    if (is_for_host || vector_bytes <= SSE_BYTES)
        return;
    if (vector_bytes == AVX_BYTES &&
        LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, strlen(key)))
        return;
    char *features = format_text("%s,%s", peak_features, vector_bytes == AVX_BYTES ? "+avx" : "+avx512f");
    LLVMAddTargetDependentFunctionAttr(function, key, features);
    free(features);
}

/* Quick code is for any x86-64: LLVM looks the list of features up again and again for each function. */
LLVMTargetMachineRef target_new_machine(Tier tier) {
    if (tier == TIER_QUICK)
        return LLVMCreateTargetMachine(target, TRIPLE, "x86-64", "", LLVMCodeGenLevelNone, LLVMRelocPIC,
                                       LLVMCodeModelSmall);
    return LLVMCreateTargetMachine(target, TRIPLE, peak_processor, peak_features, LLVMCodeGenLevelLess,
                                   LLVMRelocPIC, LLVMCodeModelSmall);
}

/* Without a handler, LLVM ends the process when it reports an error. */
static void note_error(LLVMDiagnosticInfoRef diagnostic, void *failure) {
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        *(const char **)failure = keep_message(LLVMGetDiagInfoDescription(diagnostic));
}

const char *target_probe(const char *(*test)(LLVMTargetMachineRef machine, LLVMModuleRef module)) {
    const char *reported = NULL;
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, note_error, &reported);
    LLVMMemoryBufferRef source =
        LLVMCreateMemoryBufferWithMemoryRange(PROBE_SOURCE, strlen(PROBE_SOURCE), "probe", true);
    LLVMModuleRef module;
    char *error;
    if (LLVMParseIRInContext2(context, source, &module, &error))
        fatal("LLVM cannot read its probe: %s", error);
    LLVMTargetMachineRef machine = target_new_machine(TIER_PEAK);
    const char *failure = test(machine, module);
    LLVMDisposeTargetMachine(machine);
    LLVMContextDispose(context);
    LLVMDisposeMemoryBuffer(source);
    return failure ?: reported;
}

/* Some features change the calling convention, and some bring helper functions, which we cannot link. */
static const char *test_conventions(LLVMTargetMachineRef machine, LLVMModuleRef module) {
    LLVMMemoryBufferRef buffer;
    char *error;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMAssemblyFile, &error, &buffer))
        return keep_message(error);
    char *assembly = strndup(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    bool is_usual = strstr(assembly, "addsd") && strstr(assembly, "callq\t*%");
    free(assembly);
    LLVMDisposeMemoryBuffer(buffer);
    return is_usual ? NULL : "compiled code needs 64-bit mode, SSE2 and plain indirect calls";
}

/* An stb_ds array of the items between the commas. They are kept for good. */
static char **split_features(const char *text) {
    char **features = NULL, *rest;
    for (char *item = strtok_r(strdup(text), ",", &rest); item; item = strtok_r(NULL, ",", &rest))
        arrput(features, item);
    return features;
}

static const char *check_feature(const char *feature, char **lacking) {
    if (*feature != '+' && *feature != '-')
        return format_text("the feature '%s' needs + or - in front", feature);
    FOR_EACH(other, lacking) {
        if (*feature == '+' && strcmp(feature + 1, other + 1) == 0)
            return format_text("this processor lacks %s", feature + 1);
    }
    return NULL;
}

/* Later features win. So those that this processor lacks come last, and undo what the others imply. */
const char *target_set(const char *processor, const char *features, bool runs_code) {
    char **own = split_features(peak_features), **wanted = split_features(features ?: ""), **lacking = NULL;
    FOR_EACH(feature, own) {
        if (runs_code && *feature == '-')
            arrput(lacking, feature);
    }
    char *all;
    size_t size;
    FILE *out = checked_memstream(&all, &size);
    fputs(processor ? "" : peak_features, out);
    const char *failure = NULL;
    FOR_EACH(feature, wanted) {
        failure = failure ?: check_feature(feature, lacking);
        fprintf(out, ",%s", feature);
    }
    FOR_EACH(feature, lacking)
        fprintf(out, ",%s", feature);
    fclose(out);
    arrfree(own);
    arrfree(wanted);
    arrfree(lacking);
    is_for_host = false;
    peak_processor = processor ?: peak_processor;
    peak_features = all + (*all == ',');
    return failure ?: target_probe(test_conventions);
}
