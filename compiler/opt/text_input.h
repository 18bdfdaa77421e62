/* IR text as the input of lungo-opt. */
#pragma once

#include "compiler/driver/job.h"

/* Parses and verifies the text, as a graph for the peak tier. A fault in it is fatal. */
Job *text_input_parse(const char *text);

/* Fills in what the back end needs and the text leaves out. The method's signature follows from the graph's
 * own arguments and returns. */
void text_input_prepare_lowering(IrGraph *graph);
