/* The rules that hold after the build and after every pass. */
#pragma once

#include "compiler/ir/graph.h"

/* Returns NULL, or the first fault and its place, released with free(). */
MUST_CHECK char *ir_verify(const IrGraph *graph);
