#include "compiler/inspect/records.h"

#include "compiler/inspect/method_name.h"

const IrSymbol *scope_method(const IrGraph *graph, uint32_t scope) {
    return scope == 0 ? graph->method : graph->decisions[scope - 1].callee;
}

void record_position(Json *json, const RegisterCode *code, uint32_t position) {
    json_integer(json, "bci", code->bytecode_indices[position]);
    json_index(json, "line", query_line_number(code, position));
}

static void record_steps(Json *json, const Step *steps) {
    json_begin_array(json, "steps");
    for (ptrdiff_t i = 0; i < arrlen(steps); i++) {
        json_begin_object(json, NULL);
        json_text(json, "name", steps[i].name);
        json_integer(json, "ns", steps[i].nanoseconds);
        json_integer(json, "nodes", steps[i].weight);
        json_end_object(json);
    }
    json_end_array(json);
}

/* LLVM takes a batch at once, so a job is given a share of the time, by its nodes. */
static void record_llvm_times(Json *json, const Batch *batch, const Inspection *inspection) {
    static const char *const names[PHASE_COUNT] = {
        [PHASE_LOWER] = "lower", [PHASE_OPTIMIZE] = "optimize", [PHASE_EMIT] = "emit", [PHASE_LINK] = "link"};
    double share = batch->node_count ? (double)inspection->built_nodes / (double)batch->node_count : 0;
    json_begin_object(json, "llvm_ns");
    for (Phase phase = PHASE_LOWER; phase <= PHASE_LINK; phase++)
        json_integer(json, names[phase], (int64_t)((double)batch->effort.nanoseconds[phase] * share));
    json_end_object(json);
}

void record_compile(Json *json, const FinishedCompile *compile) {
    static const char *const outcomes[] = {[COMPILE_INSTALLED] = "installed",
                                           [COMPILE_OUTDATED] = "outdated",
                                           [COMPILE_LACKED_ROOM] = "lacked_room",
                                           [COMPILE_REFUSED] = "refused",
                                           [COMPILE_REPLAYED] = "replayed"};
    const Job *job = compile->job;
    const MethodFacts *method = &job->graph.method->method.facts;
    int32_t loop = job->graph.loop_position;
    json_integer(json, "compile", compile->code->number);
    json_text(json, "method", job->name);
    json_text(json, "descriptor", method->descriptor);
    json_text(json, "tier", tier_name(job->graph.tier));
    json_index(json, "loop_bci", loop == METHOD_ENTRY ? -1 : method->code->bytecode_indices[loop]);
    json_text(json, "outcome", outcomes[compile->outcome]);
    json_text(json, "failure", job->failure);
    json_integer(json, "bytecode_bytes", job->graph.bytecode_size);
    json_integer(json, "nodes", compile->code->weight);
    json_integer(json, "code_bytes", compile->code->size);
    record_steps(json, job->inspection->steps);
    json_integer(json, "batch", arrlen(compile->batch->jobs));
    record_llvm_times(json, compile->batch, job->inspection);
}

void record_decision(Json *json, const IrGraph *graph, uint32_t number) {
    static const char *const outcomes[] = {
        [OUTCOME_INLINED] = "inlined", [OUTCOME_INTRINSIC] = "intrinsic",   [OUTCOME_ROUTINE] = "routine",
        [OUTCOME_CALLED] = "called",   [OUTCOME_DISPATCHED] = "dispatched", [OUTCOME_UNTESTED] = "untested",
        [OUTCOME_EXIT] = "exit"};
    static const char *const bindings[] = {[BOUND_STATICALLY] = "static",
                                           [BOUND_BY_EXACT_CLASS] = "exact class",
                                           [BOUND_BY_HIERARCHY] = "hierarchy",
                                           [BOUND_BY_PROFILE] = "profile",
                                           [BOUND_BY_HANDLE] = "method handle"};
    const IrDecision *decision = &graph->decisions[number - 1];
    const IrSymbol *caller = scope_method(graph, decision->scope), *callee = decision->callee;
    const RegisterCode *callee_code = callee ? callee->method.facts.code : NULL;
    json_integer(json, "id", number);
    json_integer(json, "within", decision->scope);
    json_take_text(json, "caller", symbol_display_name(caller));
    record_position(json, caller->method.facts.code, decision->position);
    json_take_text(json, "callee", callee ? symbol_display_name(callee) : NULL);
    json_text(json, "descriptor", callee ? callee->method.facts.descriptor : NULL);
    json_text(json, "bound_by", bindings[decision->binding]);
    json_text(json, "outcome", outcomes[decision->outcome]);
    json_text(json, "reason", decision->reason);
    json_index(json, "size", callee_code ? (int64_t)callee_code->length : -1);
    json_amount(json, "frequency", decision->frequency);
    json_integer(json, "nodes", decision->node_count);
}
