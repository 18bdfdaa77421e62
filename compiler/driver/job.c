#include "compiler/driver/job.h"

#include "compiler/driver/pipelines.h"
#include "compiler/inspect/inspection.h"
#include "compiler/inspect/method_name.h"
#include "vm/support/flags.h"

/* The frame is filled before the stack is checked, so it must fit in C's room. */
enum { MAX_FRAME_SLOTS = 2000 };

Job *job_new(CompileRequest request, Query query) {
    Job *job = checked_calloc(1, sizeof *job);
    *job = (Job){
        .request = request,
        .query = query,
        .graph = {.hoisting = request.hoisting,
                  .keeps_origins = flags.keeps_origins && request.build.tier == TIER_PEAK},
        .description = {request.build.method, request.build.loop_position, request.build.tier},
        .name = method_display_name(request.build.method),
    };
    inspection_begin(job);
    return job;
}

void job_fail(Job *job, const char *why) {
    job->failure = why ? format_text("%s", why) : NULL;
}

void job_build(Job *job) {
    job_fail(job, build_graph(&job->graph, &job->query, job->request.build));
    inspection_end_build(job);
}

static void after_pass(void *job, const char *pass) {
    inspect_step(job, pass);
}

void job_run_passes(Job *job) {
    inspect_step(job, "build");
    pipeline_run_chosen(&job->graph, after_pass, job);
}

static bool fill_constant_table(const IrGraph *graph, CodeDescription *description) {
    if (graph->table_size == 0)
        return true;
    description->objects = query_new_constant_table(graph->table_size);
    if (!description->objects)
        return false;
    description->object_count = graph->table_size;
    FOR_EACH(symbol, graph->symbols) {
        if (symbol->kind == SYMBOL_OBJECT && symbol->object.table_index)
            description->objects[symbol->object.table_index - 1] = symbol->object.ref;
    }
    return true;
}

static bool accesses_arenas(const IrGraph *graph) {
    FOR_EACH(symbol, graph->symbols) {
        if (symbol->kind == SYMBOL_METHOD && symbol->method.is_built &&
            symbol->method.facts.marks & MARK_SCOPED)
            return true;
    }
    return false;
}

void job_finish_graph(Job *job) {
    pipeline_run_required(&job->graph, after_pass, job);
    job->description.weight = ir_weight(&job->graph);
    job->description.accesses_arenas = accesses_arenas(&job->graph);
    if (job->graph.slot_count > MAX_FRAME_SLOTS)
        job_fail(job, "the frame is too large");
    else if (!fill_constant_table(&job->graph, &job->description))
        job_fail(job, REGION_IS_FULL);
}
