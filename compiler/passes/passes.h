/* The passes over the IR. Each takes an ordered graph with no pending replacements, and leaves one. */
#pragma once

#include "compiler/ir/graph.h"

void remove_trivial_phis(IrGraph *graph);
void replace_allocations(IrGraph *graph);
void simplify(IrGraph *graph);
void remove_dead_code(IrGraph *graph);
void remove_needless_polls(IrGraph *graph);
void make_loops_counted(IrGraph *graph);
void remove_empty_loops(IrGraph *graph);
void hoist_invariants(IrGraph *graph);
void predicate_range_checks(IrGraph *graph);
void strip_mine_loops(IrGraph *graph);
void remove_needless_barriers(IrGraph *graph);
void record_values(IrGraph *graph);
void assign_frame_slots(IrGraph *graph);
