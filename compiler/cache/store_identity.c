#include "compiler/cache/store_identity.h"

#include "compiler/cache/store.h"
#include "compiler/llvm/backend.h"
#include "vm/query/launch.h"
#include "vm/support/cache_folder.h"
#include "vm/support/flags.h"
#include "vm/support/installation.h"

#include <cpuid.h>
#include <ctype.h>
#include <immintrin.h>

enum { PEAK_LEVEL = 4 };

static bool compiles_are_watched(void) {
    return flags.print_ir || flags.compile_log || flags.compile_pages || flags.record_compiles ||
           flags.record_method_list;
}

static bool compiles_are_changed(void) {
    return flags.compile_only || flags.compile_only_file || flags.passes || flags.skip_passes ||
           flags.pass_plugins || flags.llvm_passes || flags.inject_llvm_error || flags.compile_on_first_call;
}

bool store_is_wanted(void) {
    return flags.use_compiler && flags.top_level >= PEAK_LEVEL && !compiles_are_watched() &&
           !compiles_are_changed() && !query_launch().is_debuggable && cache_folder_path();
}

enum { EAX, EBX, ECX, EDX, REGISTER_COUNT };
#define ALL UINT32_MAX

/* The bits of CPUID that name the model or a feature. Others differ from core to core. */
static const struct {
    uint32_t leaf, subleaf, masks[REGISTER_COUNT];
} FEATURE_BITS[] = {
    {0, 0, {0, ALL, ALL, ALL}},        /* The maker. */
    {1, 0, {~0xfu, 0, ALL, ALL}},      /* The model without its stepping; SSE and AVX. */
    {7, 0, {0, ALL, ALL, ALL}},        /* AVX2, BMI, AVX-512 */
    {7, 1, {ALL, ALL, 0, ALL}},        /* AVX-VNNI, APX */
    {0xd, 1, {ALL, 0, 0, 0}},          /* XSAVE */
    {0x24, 0, {0, ALL, 0, 0}},         /* AVX10 */
    {0x80000001, 0, {0, 0, ALL, ALL}}, /* LZCNT, and AMD's own. */
};

__attribute__((target("xsave"))) static void add_processor(Digester *digester) {
    uint32_t last_leaf = __get_cpuid_max(0, NULL);
    for (size_t i = 0; i < COUNT_OF(FEATURE_BITS); i++) {
        uint32_t leaf = FEATURE_BITS[i].leaf, bits[REGISTER_COUNT] = {0};
        if (leaf <= last_leaf || leaf > INT32_MAX) /* Every x86-64 has the one extended leaf. */
            __cpuid_count(leaf, FEATURE_BITS[i].subleaf, bits[EAX], bits[EBX], bits[ECX], bits[EDX]);
        if (leaf == 1 && (bits[ECX] & bit_OSXSAVE)) {
            uint64_t registers_that_linux_saves = _xgetbv(0);
            DIGESTER_ADD_VALUE(digester, registers_that_linux_saves);
        }
        for (int index = 0; index < REGISTER_COUNT; index++)
            bits[index] &= FEATURE_BITS[i].masks[index];
        DIGESTER_ADD_VALUE(digester, bits);
    }
}

static void add_text(Digester *digester, const char *text) {
    size_t size = text ? strlen(text) + 1 : 0;
    DIGESTER_ADD_VALUE(digester, size);
    digester_add(digester, text ?: "", size);
}

static void add_flags(Digester *digester) {
    add_text(digester, flags.llvm_cpu);
    add_text(digester, flags.llvm_features);
    bool switches[] = {flags.keeps_origins, flags.relax_access, flags.verify_remote};
    DIGESTER_ADD_VALUE(digester, switches);
}

/* Leaves out numbers such as 1.2.3, so that a new version of a jar finds the records of the last. */
static void add_without_versions(Digester *digester, const char *path) {
    for (const char *at = path; *at; at++) {
        if (!isdigit((unsigned char)*at) && !(*at == '.' && isdigit((unsigned char)at[1])))
            digester_add(digester, at, 1);
    }
}

/* Under -jar the command opens with the class path, which may have spaces. */
static bool runs_jar(LaunchFacts launch) {
    size_t length = strlen(launch.class_path);
    return length > 0 && strncmp(launch.command, launch.class_path, length) == 0 &&
           (launch.command[length] == ' ' || launch.command[length] == '\0');
}

bool store_identify(StoreIdentity *identity) {
    LaunchFacts launch = query_launch();
    Digester digester = digester_new();
    if (!digester_add_installation(&digester, launch.java_home) ||
        !digester_add_sibling_library(&digester, BACKEND_LIBRARY))
        return false;
    add_processor(&digester);
    add_flags(&digester);
    add_text(&digester, launch.compile_commands);
    identity->environment = digester_finish(&digester);

    bool is_jar = runs_jar(launch);
    identity->program =
        is_jar ? strdup(launch.class_path) : strndup(launch.command, strcspn(launch.command, " "));
    digester = digester_new();
    DIGESTER_ADD_VALUE(&digester, identity->environment);
    add_text(&digester, is_jar ? NULL : identity->program);
    add_without_versions(&digester, launch.class_path);
    identity->file = digester_finish(&digester);
    return true;
}
