/* Reading the IR's text form, which docs/ir.md describes. */
#pragma once

#include "compiler/ir/graph.h"

/* One line of the text, and what it defines. Its strings last as long as the graph. */
typedef struct IrLine {
    unsigned number;
    char **words;        /* Ends with NULL. */
    const char *comment; /* After the semicolon, or NULL. */
    const char *name;    /* With its sigil, or NULL. */
    IrSymbol *symbol;
    IrBlock *block; /* Of a label. */
    IrNode *node;
    IrState *state; /* Of a line that names one. */
    bool is_graph;
} IrLine;

/* Fills in and orders the graph, but does not verify it. Returns NULL, or an error that names the line and is
 * released with free(). Either way the caller frees the graph, and `lines`, an stb_ds array. */
MUST_CHECK char *ir_parse(IrGraph *graph, const char *text, IrLine **lines);
