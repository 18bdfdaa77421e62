/* Values that are linear in the counter of a counted loop. Computed in 64 bits, one of type int cannot wrap,
 * and one of type long moves by less than 2^61 while the counter moves by less than MAX_COUNTER_SPAN. */
#pragma once

#include "compiler/ir/loops.h"

#define MAX_COUNTER_SPAN (1ll << 40)

typedef struct Linear {
    IrGraph *graph;
    const IrLoop *loop;
    CountedLoop counted;
} Linear;

bool is_linear(const Linear *linear, const IrNode *value);

/* Whether each pass leaves the value's bits under `mask`, which are its lowest, as they were. */
bool keeps_low_bits(const Linear *linear, const IrNode *value, int64_t mask);

/* Adds to `list` the nodes that compute either kind of value in 64 bits, for the given long as the counter.
 */
IrNode *linear_evaluate(const Linear *linear, IrNode *value, IrNode *counter, IrNode ***list);

/* Adds to `list` a node that makes the value a long, unless it is one. */
IrNode *linear_widen(const Linear *linear, IrNode *value, IrNode ***list);
