#include "compiler/inspect/inspection.h"

#include "compiler/inspect/compile_log.h"
#include "compiler/inspect/method_filter.h"
#include "compiler/inspect/page.h"
#include "compiler/ir/print.h"
#include "compiler/ir/verify.h"
#include "vm/support/flags.h"
#include "vm/support/printable.h"

void inspection_start(void) {
    if (flags.compile_log)
        compile_log_open(flags.compile_log);
    if (flags.compile_pages)
        pages_open(flags.compile_pages);
}

void inspection_stop(void) {
    pages_close();
}

void inspection_begin(Job *job) {
    static _Atomic uint32_t compile_count;
    job->prints = flags.print_ir && method_filter_matches(flags.print_ir, job->name);
    bool has_page = flags.compile_pages && method_filter_matches(flags.inspect, job->name);
    if (!has_page && !flags.compile_log)
        return;
    job->description.number = ++compile_count;
    job->graph.keeps_decisions = true;
    job->inspection = checked_calloc(1, sizeof *job->inspection);
    job->inspection->has_page = has_page;
    if (has_page) {
        job->graph.keeps_origins = job->graph.keeps_positions = true;
        job->listings = &job->inspection->listings;
    }
    job->inspection->step_start = monotonic_nanoseconds();
}

void inspection_end_build(Job *job) {
    Inspection *inspection = job->inspection;
    if (inspection) {
        inspection->build_nanoseconds = monotonic_nanoseconds() - inspection->step_start;
        inspection->built_nodes = job->graph.node_count;
    }
}

static char *snapshot(const IrGraph *graph) {
    char *text;
    size_t length;
    FILE *out = checked_memstream(&text, &length);
    ir_print_for_comparison(out, graph);
    fclose(out);
    return text;
}

/* In a batch, other jobs come between the build and the first pass. */
static void keep_step(Inspection *inspection, const IrGraph *graph, const char *name) {
    Step step = {name, inspection->steps ? monotonic_nanoseconds() - inspection->step_start
                                         : inspection->build_nanoseconds};
    step.weight = ir_weight(graph);
    step.text = inspection->has_page ? snapshot(graph) : NULL;
    arrput(inspection->steps, step);
}

/* In one piece, since other threads print theirs too. */
static void print_step(const Job *job, const char *step) {
    flockfile(stdout);
    fputs("; ", stdout);
    print_on_one_line(stdout, job->name);
    printf(" after %s\n", step);
    ir_print(stdout, &job->graph);
    fflush(stdout);
    funlockfile(stdout);
}

void inspect_step(Job *job, const char *step) {
    if (job->inspection)
        keep_step(job->inspection, &job->graph, step);
    if (job->prints)
        print_step(job, step);
    char *fault = flags.verify_ir ? ir_verify(&job->graph) : NULL;
    if (fault)
        fatal("bad IR for %s after %s: %s", job->name, step, fault);
    if (job->inspection)
        job->inspection->step_start = monotonic_nanoseconds();
}

static void inspection_free(Inspection *inspection) {
    for (ptrdiff_t i = 0; i < arrlen(inspection->steps); i++)
        free(inspection->steps[i].text);
    arrfree(inspection->steps);
    free(inspection->listings.lowered);
    free(inspection->listings.optimized);
    free(inspection->listings.assembly);
    free(inspection);
}

void inspection_finish(const Batch *batch, Job *job, const CodeDescription *code, CompileOutcome outcome) {
    if (!job->inspection)
        return;
    FinishedCompile compile = {batch, job, code, outcome};
    char *page_path = job->inspection->has_page ? page_write(&compile) : NULL;
    if (flags.compile_log)
        compile_log_finished(&compile, page_path);
    free(page_path);
    inspection_free(job->inspection);
}
