/* Writing the IR's text form, which docs/ir.md describes and parse.h reads back. */
#pragma once

#include "compiler/ir/graph.h"

#include <stdio.h>

/* The graph must be ordered. Values are named by id, and blocks by order. */
void ir_print(FILE *out, const IrGraph *graph);

/* Just the blocks, to be compared with the same graph at another time. Blocks and shared states are named by
 * id too, and a node's line ends with "; ID ORIGIN". It asks the VM nothing. */
void ir_print_for_comparison(FILE *out, const IrGraph *graph);

void ir_print_constant(FILE *out, const IrNode *constant);
