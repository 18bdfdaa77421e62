/* From register code to SSA. Inlining, speculation and folding all happen here, in one walk, so that each
 * decision sees the constants and types that the ones before it uncovered. */
#pragma once

#include "compiler/ir/graph.h"

/* Longer methods, in register code instructions, stay interpreted. */
enum { MAX_METHOD_LENGTH = 20000 };

typedef struct BuildRequest {
    Method *method;
    int32_t loop_position; /* Or METHOD_ENTRY. */
    Tier tier;
    bool counts;     /* Whether the code adds to the profiles, as the interpreter does. */
    bool speculates; /* Whether what the profile has not seen is left out. */
} BuildRequest;

/* Fills in a zeroed graph. Returns NULL, or why the method cannot be compiled. */
const char *build_graph(IrGraph *graph, Query *query, BuildRequest request);
