#include "compiler/driver/llvm_flags.h"

#include "vm/support/fault_guard.h"
#include "vm/support/flags.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_COMPLAINT_SIZE = 256 };

typedef struct Trial {
    const Backend *backend;
    bool runs_code;
    const char *failure;
} Trial;

bool llvm_flags_are_given(void) {
    return flags.llvm_passes || flags.llvm_cpu || flags.llvm_features;
}

static void set_target(void *context) {
    Trial *trial = context;
    trial->failure = trial->backend->set_target(flags.llvm_cpu, flags.llvm_features, trial->runs_code);
}

static void set_passes(void *context) {
    Trial *trial = context;
    trial->failure = trial->backend->set_passes(flags.llvm_passes);
}

/* LLVM meets some bad values with a fatal error. */
static const char *try_guarded(void (*step)(void *trial), Trial trial) {
    const char *error = fault_guard_run((GuardedWork){step, &trial});
    return error ? format_text("LLVM fails with this value: %s", error) : trial.failure;
}

/* Of a processor or feature that it does not know, LLVM says so only on standard error, and goes on. */
static char *apply_target(Trial trial) {
    int real_stderr = dup(STDERR_FILENO), captured = memfd_create("llvm", MFD_CLOEXEC);
    dup2(captured, STDERR_FILENO);
    const char *failure = try_guarded(set_target, trial);
    dup2(real_stderr, STDERR_FILENO);
    char complaint[MAX_COMPLAINT_SIZE] = "";
    if (pread(captured, complaint, sizeof complaint - 1, 0) > 0) {
        char *remedy = strstr(complaint, " (ignoring");
        *(remedy ?: strchrnul(complaint, '\n')) = '\0';
        failure = complaint;
    }
    close(captured);
    close(real_stderr);
    return failure ? format_text("-XX:LLVMCPU or -XX:LLVMFeatures: %s", failure) : NULL;
}

char *llvm_flags_apply(const Backend *backend, bool runs_code) {
    Trial trial = {backend, runs_code};
    char *error = flags.llvm_cpu || flags.llvm_features ? apply_target(trial) : NULL;
    const char *failure = !error && flags.llvm_passes ? try_guarded(set_passes, trial) : NULL;
    return failure ? format_text("-XX:LLVMPasses: %s", failure) : error;
}
