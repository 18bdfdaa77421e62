/* Our passes by name, their usual order, and the rules for any other. */
#pragma once

#include "compiler/ir/graph.h"

/* A graph only ever moves down this list, and each step rules out some passes. */
typedef enum Stage {
    STAGE_BUILT,
    STAGE_REWRITTEN, /* Nodes may have moved away from their restart states. */
    STAGE_STRIPS,    /* Polls may have left the headers of their loops. */
    STAGE_BARRIERS,  /* Stores rely on there being no safepoint between them. */
    STAGE_RECORDED,  /* States list what is live. */
} Stage;

typedef struct Pass {
    const char *name;
    void (*run)(IrGraph *graph);
    Stage latest; /* The last stage that it may be given, */
    Stage leaves; /* and the one that it brings the graph to, at least. */
} Pass;

/* Passes in order, ending with NULL. One may appear more than once. */
typedef const Pass *const *Pipeline;

/* For each compiled tier. The back end depends on the required passes, which follow any pipeline. */
extern const Pipeline default_pipelines[TIER_COUNT], required_passes[TIER_COUNT];

/* One of ours, or NULL. */
const Pass *pass_named(const char *name);

/* NULL, or why this order could give wrong code, in text that is released with free(). */
char *pipeline_find_fault(Pipeline pipeline);
