/* What is gathered of a compile, and the parts of it that the log and the page write alike. */
#pragma once

#include "compiler/driver/compile.h"
#include "compiler/inspect/json.h"

/* The build, or a pass. */
typedef struct Step {
    const char *name;
    int64_t nanoseconds;
    uint32_t weight;
    char *text; /* The graph afterwards; only for a page. */
} Step;

struct Inspection {
    bool has_page;
    Step *steps; /* An stb_ds array. */
    int64_t step_start, build_nanoseconds;
    uint32_t built_nodes;
    Listings listings;
};

typedef struct FinishedCompile {
    const Batch *batch;
    const Job *job;
    const CodeDescription *code; /* Only its numbers may be read. */
    CompileOutcome outcome;
} FinishedCompile;

/* The method of a scope; see IrDecision. */
const IrSymbol *scope_method(const IrGraph *graph, uint32_t scope);

/* Each writes members of an object that the caller has begun. */
void record_compile(Json *json, const FinishedCompile *compile);
void record_decision(Json *json, const IrGraph *graph, uint32_t number);
void record_position(Json *json, const RegisterCode *code, uint32_t position);
