#include "compiler/opt/steps.h"

#include "compiler/driver/backend_guard.h"
#include "compiler/driver/backend_library.h"
#include "compiler/driver/llvm_flags.h"
#include "compiler/inspect/inspection.h"
#include "compiler/ir/print.h"
#include "compiler/opt/failures.h"
#include "compiler/opt/text_input.h"
#include "vm/support/printable.h"

#include <string.h>

static void print_code(const Job *job) {
    const RegisterCode *code = job->graph.method->method.facts.code;
    char *bytecode = query_bytecode_listing(code);
    print_on_one_line(stdout, job->name);
    printf("\n\nBytecode:\n%s\nRegister code:\n", bytecode);
    register_code_print(code, stdout);
    free(bytecode);
}

static void run_backend(Batch *batch, Job *job) {
    batch->backend = backend_load();
    if (!batch->backend)
        fatal("without LLVM, only our IR can be printed");
    require_success(llvm_flags_apply(batch->backend, false));
    batch->session = batch->backend->open(TIER_PEAK);
    batch->effort.phase_start = monotonic_nanoseconds();
    job_fail(job, backend_compile_guarded(batch, &job, 1));
}

static void check_same(const char *recorded, const char *replayed) {
    for (unsigned line = 1; *recorded || *replayed; line++) {
        int length = (int)strcspn(recorded, "\n");
        if (strncmp(recorded, replayed, (size_t)length + 1) != 0)
            fatal("the LLVM IR differs, first in line %u\nrecorded: %.*s\nreplayed: %.*s", line, length,
                  recorded, (int)strcspn(replayed, "\n"), replayed);
        length += recorded[length] == '\n';
        recorded += length;
        replayed += length;
    }
    puts("identical");
}

static void lower_and_print(Batch *batch, Job *job, Output output, const Recording *recording) {
    if (!recording)
        text_input_prepare_lowering(&job->graph);
    job_finish_graph(job);
    if (!job->failure)
        run_backend(batch, job);
    if (job->failure)
        return;
    if (output == OUTPUT_LLVM)
        fputs(job->listings->optimized, stdout);
    else if (output == OUTPUT_ASSEMBLY)
        fputs(job->listings->assembly, stdout);
    else if (output == OUTPUT_CHECK)
        check_same(recording->llvm_ir, job->listings->optimized);
}

void steps_run(Job *job, Output output, const Recording *recording) {
    Batch batch = {.tier = TIER_PEAK, .node_count = job->graph.node_count};
    arrput(batch.jobs, job);
    /* A page or a log gets the whole compile. */
    Listings listings = {.is_brief = output != OUTPUT_ASSEMBLY, .ends_compile = !job->inspection};
    job->listings = job->listings ?: &listings;
    bool needs_llvm = job->inspection || (output != OUTPUT_IR && output != OUTPUT_CODE);

    if (output == OUTPUT_CODE)
        print_code(job);
    if (!job->failure)
        job_run_passes(job);
    if (!job->failure && output == OUTPUT_IR)
        ir_print(stdout, &job->graph);
    if (!job->failure && needs_llvm)
        lower_and_print(&batch, job, output, recording);

    inspection_finish(&batch, job, &job->description, job->failure ? COMPILE_REFUSED : COMPILE_REPLAYED);
    job->listings = NULL;
    arrfree(batch.jobs);
    if (job->failure)
        fatal("the compile fails: %s", job->failure);
}
