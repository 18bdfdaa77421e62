/* Escape analysis works on one group of objects at a time: an allocation, or several of one shape together
 * with the phis that merge them. Where a member is virtual, it exists only as the values of its slots. */
#pragma once

#include "compiler/ir/graph.h"

enum { MAX_MEMBERS = 16, MAX_SLOTS = 20, MAX_VIRTUAL_LENGTH = 16, NO_MEMBER = -1 };

/* A field or element that some node reads or writes. */
typedef struct Slot {
    uint32_t offset;
    JavaType type;
    IrSymbol *field; /* NULL for an element. */
} Slot;

typedef uint32_t MemberSet; /* A bit for each. */

typedef struct Group {
    IrGraph *graph;
    IrNode *members[MAX_MEMBERS]; /* The first is an allocation, and gives the shape. */
    int member_count;
    Slot slots[MAX_SLOTS];
    int slot_count;
    MemberSet *live_in; /* By block order. */
} Group;

static inline IrSymbol *group_class(const Group *group) {
    return group->members[0]->inputs[0]->symbol;
}

/* Whether the node allocates something that could be virtual. */
bool can_be_virtual(const IrNode *node);

/* Adds the phis that members flow into, and what else flows into those. Returns false if any of that is not
 * an allocation of the same shape. */
bool group_add_merges(Group *group);

void group_find_liveness(Group *group);

int member_index(const Group *group, const IrNode *node);
MemberSet members_in_state(const Group *group, const IrState *state);

/* The slot that a load or store names, which is added if it is new. -1 if that cannot be told. */
int group_slot(Group *group, const IrNode *access);

/* walk.c. A trial changes nothing. It returns whether the group can be made virtual, and whether that pays,
 * given how often each block runs. */
bool group_try(Group *group, const float *frequencies);
void group_make_virtual(Group *group);
