#include "compiler/driver/compile.h"

#include "compiler/cache/keeping.h"
#include "compiler/driver/backend_guard.h"
#include "compiler/driver/job.h"
#include "compiler/driver/recorder.h"
#include "compiler/driver/report.h"
#include "compiler/inspect/inspection.h"
#include "compiler/inspect/method_filter.h"
#include "compiler/inspect/method_name.h"
#include "vm/support/flags.h"

#include <string.h>

enum {
    /* A batch spreads LLVM's fixed costs, but its first method waits for its last. */
    MAX_BATCH_JOBS = 40,
    MAX_BATCH_NODES = 2000,
};

bool compile_is_allowed(const Method *method) {
    if (query_method(method).marks & MARK_EXCLUDED)
        return false;
    if (!flags.compile_only)
        return true;
    char *name = method_display_name(method);
    bool is_allowed = method_filter_matches(flags.compile_only, name);
    free(name);
    return is_allowed;
}

/* One bad method, or one that needs data, must not cost the others of its batch their code. */
static void emit(Batch *batch, Job **jobs, size_t count) {
    const char *failure = backend_compile_guarded(batch, jobs, count);
    if (count == 1)
        job_fail(jobs[0], failure);
    for (size_t i = 0; failure && count > 1 && i < count; i++) {
        code_description_drop_code(&jobs[i]->description);
        emit(batch, &jobs[i], 1);
    }
}

/* Touches no object, so collections go on meanwhile. */
static void optimize_and_emit(void *context) {
    Batch *batch = context;
    FOR_EACH(job, batch->jobs) {
        recorder_save(job, batch->backend); /* Already now, in case a pass crashes. */
        if (!job->failure) {
            job_run_passes(job);
            job_finish_graph(job);
        }
    }
    effort_end_phase(&batch->effort, PHASE_PASSES);
    Job **ready = NULL;
    FOR_EACH(job, batch->jobs) {
        if (!job->failure && job->listings)
            emit(batch, &job, 1);
        else if (!job->failure)
            arrput(ready, job);
    }
    if (ready)
        emit(batch, ready, arrlenu(ready));
    arrfree(ready);
    FOR_EACH(job, batch->jobs)
        recorder_save(job, batch->backend);
}

bool batch_has_room(const Batch *batch) {
    if (batch->tier == TIER_PEAK)
        return !batch->jobs;
    return arrlen(batch->jobs) < MAX_BATCH_JOBS && batch->node_count < MAX_BATCH_NODES;
}

void batch_add(Batch *batch, CompileRequest request) {
    if (!batch->jobs)
        batch->effort = (Effort){.phase_start = monotonic_nanoseconds()};
    Job *job = job_new(request, query_begin(batch->thread));
    arrput(batch->jobs, job);
    keeping_begin(job);
    recorder_begin(job);
    job_build(job);
    recorder_end_build(job);
    batch->node_count += job->graph.node_count;
    effort_end_phase(&batch->effort, PHASE_BUILD);
}

static CompileOutcome install(Job *job) {
    if (!job->failure)
        return query_install(&job->query, &job->description) ? COMPILE_INSTALLED : COMPILE_OUTDATED;
    code_description_free(&job->description);
    return strcmp(job->failure, REGION_IS_FULL) == 0 ? COMPILE_LACKED_ROOM : COMPILE_REFUSED;
}

static void job_free(Job *job) {
    recorder_free(job);
    query_end(&job->query);
    ir_free(&job->graph);
    free(job->name);
    free(job->failure);
    free(job);
}

void batch_finish(Batch *batch, void (*done)(const CompileRequest *request, CompileOutcome outcome)) {
    query_outside(batch->thread, optimize_and_emit, batch);
    FOR_EACH(job, batch->jobs) {
        CodeDescription summary = job->description;
        keeping_prepare(job);
        CompileOutcome outcome = install(job);
        keeping_finish(job, outcome);
        if (outcome != COMPILE_OUTDATED)
            report_job(batch, job, &summary);
        inspection_finish(batch, job, &summary, outcome);
        done(&job->request, outcome);
    }
    Job **finished = batch->jobs;
    batch->jobs = NULL; /* First, since a crash report may read them. */
    FOR_EACH(job, finished)
        job_free(job);
    arrfree(finished);
    effort_end_phase(&batch->effort, PHASE_INSTALL);
    report_effort(batch->tier, &batch->effort);
    batch->node_count = 0;
}
