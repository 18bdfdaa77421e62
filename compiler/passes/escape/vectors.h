/* Escape analysis for the boxes of the Vector API. They never change and have no identity, so there is no
 * need to follow one through the graph: it is its lanes wherever it goes, and may be made again at each place
 * that needs an object. A phi of boxes becomes a phi of lanes. */
#pragma once

#include "compiler/ir/loops.h"

/* For a box, or a phi that boxes flow into. */
typedef struct Boxed {
    const IrNode *model; /* A box of its class. NULL for any other node. */
    bool stays;          /* It is left as it is. */
    IrNode *lanes;
    IrNode *token, *array_token; /* For states. */
    IrNode **copies;             /* An stb_ds array of the boxes that have been made where it escapes. */
} Boxed;

typedef struct Boxes {
    IrGraph *graph;
    IrLoop **loops;
    Boxed *by_id;
    uint32_t node_count; /* Before any was added. */
} Boxes;

/* NULL unless the node is to be replaced by its lanes. */
static inline Boxed *as_removed(const Boxes *boxes, const IrNode *node) {
    Boxed *boxed = node->id < boxes->node_count ? &boxes->by_id[node->id] : NULL;
    return boxed && boxed->model && !boxed->stays ? boxed : NULL;
}

/* vector_choice.c. Sets `model` and `stays` throughout. */
void choose_boxes(const Boxes *boxes);

/* Whether the node can do without an object for this input. */
bool needs_only_lanes(const Boxes *boxes, const IrNode *node, const IrNode *input);

/* For an input of a removed phi that is not removed itself: the loop before which its class must be tested,
 * or NULL if there is no need, or no way. */
const IrLoop *loop_that_tests(const Boxes *boxes, const IrNode *phi, uint32_t index);

/* vector_removal.c. It needs the restart states. */
void remove_vector_boxes(IrGraph *graph);
