/* The IR's text form. */
#pragma once

#include "compiler/ir/graph.h"

#include <stdio.h>

void ir_print(FILE *out, const IrGraph *graph);
