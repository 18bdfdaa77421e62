/* Listing virtual objects in states; see StatePlace. */
#include "compiler/passes/escape/virtual_state.h"
#include "compiler/passes/escape/walk.h"

typedef struct Entries {
    uint32_t count;
    uint32_t places[MAX_MEMBERS * (MAX_SLOTS + 2)];
    IrNode *values[MAX_MEMBERS * (MAX_SLOTS + 2)];
} Entries;

static void add(Entries *entries, uint32_t place, IrNode *value) {
    entries->places[entries->count] = place;
    entries->values[entries->count++] = value;
}

static void add_member(const Walk *walk, int member, Entries *entries) {
    const Contents *contents = &walk->now[member];
    add(entries, state_place(PLACE_OBJECT, 0), walk->tokens[member]);
    if (contents->real) {
        add(entries, state_place(PLACE_REAL, 0), contents->real);
        return;
    }
    if (contents->lock_count > 0)
        add(entries, state_place(PLACE_LOCKS, 0), ir_int(walk->group->graph, contents->lock_count));
    for (int i = 0; i < walk->group->slot_count; i++) {
        const Slot *slot = &walk->group->slots[i];
        if (contents->values[i] && !ir_is_constant(contents->values[i], 0))
            add(entries, state_place(PLACE_FIELD + slot->type, slot->offset), contents->values[i]);
    }
}

IrState *walk_describe(Walk *walk, IrState *state) {
    MemberSet members = walk->is_trial ? 0 : members_in_state(walk->group, state);
    if (!members)
        return state;
    Entries entries;
    entries.count = 0;
    for (; members; members &= members - 1)
        add_member(walk, __builtin_ctz(members), &entries);
    return state_with_entries(walk->group->graph, state,
                              (StateEntries){entries.count, entries.places, entries.values},
                              &walk->described[state->id]);
}
