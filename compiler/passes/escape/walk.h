/* Following a group through the graph, once as a trial and then in earnest. */
#pragma once

#include "compiler/passes/escape/group.h"

/* What a member is at one point. */
typedef struct Contents {
    IrNode *real; /* NULL while it is virtual. */
    int lock_count;
    IrNode *values[MAX_SLOTS]; /* NULL for zero, and throughout a trial. */
} Contents;

typedef struct Walk {
    Group *group;
    bool is_trial, has_failed;
    IrBlock *block;
    Contents *now;                 /* By member. */
    Contents **at_start, **at_end; /* By block order, and then by member. */
    IrNode *tokens[MAX_MEMBERS];   /* The IR_VIRTUAL that stands for each in states. */
    IrState **described;           /* By state id: what that state last became. */
    const float *frequencies;
    float saved, spent;
    int escape_count;
} Walk;

static inline IrNode *slot_value(const Walk *walk, const Contents *contents, int slot) {
    IrNode *value = contents->values[slot];
    return value ? value : ir_constant(walk->group->graph, type_widened(walk->group->slots[slot].type), 0);
}

/* walk.c. Allocates the member, unless it is real already, just before `user`. */
IrNode *walk_escape(Walk *walk, int member, const IrNode *user);

/* merges.c. The first sets `now` from the block's predecessors; the second comes before its jump. */
void walk_enter_block(Walk *walk);
void walk_leave_block(Walk *walk, const IrNode *jump);

/* states.c. The state, with what the members that it names now hold. */
IrState *walk_describe(Walk *walk, IrState *state);
