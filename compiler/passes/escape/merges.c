/* Where paths meet. A member must be virtual on all of them or on none. A phi that is a member takes over
 * what its inputs hold, so they must be virtual, and have no other name from there on. */
#include "compiler/passes/escape/walk.h"

#include <string.h>

static bool is_back_edge(const IrBlock *block, size_t index) {
    return block->predecessors[index]->order >= block->order;
}

static bool is_merged_at(const IrNode *member, const IrBlock *block) {
    return member->op == IR_PHI && member->block == block;
}

static bool enters(const Walk *walk, int member, const IrBlock *block) {
    return walk->group->live_in[block->order] >> member & 1 ||
           is_merged_at(walk->group->members[member], block);
}

/* What becomes the member, at the end of a predecessor that has been walked. */
static const Contents *incoming(const Walk *walk, int member, const IrBlock *block, size_t index) {
    const IrNode *node = walk->group->members[member];
    int source = is_merged_at(node, block) ? member_index(walk->group, node->inputs[index]) : member;
    return &walk->at_end[block->predecessors[index]->order][source];
}

static bool can_meet(const Contents *one, const Contents *other) {
    return !one->real == !other->real && one->lock_count == other->lock_count;
}

enum { THE_REAL_OBJECT = -1 };

static IrNode *part_of(const Walk *walk, const Contents *contents, int part) {
    return part == THE_REAL_OBJECT ? contents->real : slot_value(walk, contents, part);
}

/* A loop's phi gets its other inputs when its back edges are walked. */
static IrNode *merge_part(Walk *walk, int member, int part) {
    IrBlock *block = walk->block;
    IrNode *first = part_of(walk, incoming(walk, member, block, 0), part);
    bool differs = false;
    for (size_t i = 1; i < arrlenu(block->predecessors); i++) {
        differs |= is_back_edge(block, i) ? part != THE_REAL_OBJECT
                                          : part_of(walk, incoming(walk, member, block, i), part) != first;
    }
    if (!differs)
        return first;
    IrNode *phi = ir_add_phi(walk->group->graph, block, first->type);
    for (size_t i = 0; i < arrlenu(block->predecessors); i++) {
        phi->inputs[i] = is_back_edge(block, i) ? phi : part_of(walk, incoming(walk, member, block, i), part);
        phi->hints |= is_back_edge(block, i) ? IR_LOOP_PHI : 0;
    }
    return phi;
}

static void merge_member(Walk *walk, int member) {
    const IrBlock *block = walk->block;
    Contents *merged = &walk->now[member];
    *merged = *incoming(walk, member, block, 0);
    for (size_t i = 1; i < arrlenu(block->predecessors); i++)
        walk->has_failed |= !is_back_edge(block, i) && !can_meet(merged, incoming(walk, member, block, i));
    if (walk->is_trial || arrlen(block->predecessors) == 1)
        return;
    if (merged->real)
        merged->real = merge_part(walk, member, THE_REAL_OBJECT);
    for (int slot = 0; !merged->real && slot < walk->group->slot_count; slot++)
        merged->values[slot] = merge_part(walk, member, slot);
}

static Contents *new_contents(const Walk *walk) {
    return ARENA_NEW(&walk->group->graph->arena, Contents, walk->group->member_count);
}

void walk_enter_block(Walk *walk) {
    const IrBlock *block = walk->block;
    bool is_needed = walk->group->live_in[block->order] != 0;
    for (int member = 0; member < walk->group->member_count; member++)
        is_needed |= walk->group->members[member]->block == block;
    walk->now = walk->at_end[block->order] = is_needed ? new_contents(walk) : NULL;
    if (!is_needed)
        return;
    for (int member = 0; member < walk->group->member_count; member++) {
        if (enters(walk, member, block))
            merge_member(walk, member);
    }
    if (arrlen(block->predecessors) > 1)
        walk->at_start[block->order] =
            memcpy(new_contents(walk), walk->now, walk->group->member_count * sizeof(Contents));
}

static void close_loop(Walk *walk, const IrBlock *header, size_t index) {
    for (int member = 0; member < walk->group->member_count; member++) {
        if (!enters(walk, member, header))
            continue;
        const Contents *first = &walk->at_start[header->order][member],
                       *again = incoming(walk, member, header, index);
        walk->has_failed |= !can_meet(first, again);
        for (int slot = 0; !walk->is_trial && !first->real && slot < walk->group->slot_count; slot++)
            first->values[slot]->inputs[index] = slot_value(walk, again, slot);
    }
}

void walk_leave_block(Walk *walk, const IrNode *jump) {
    const IrBlock *target = walk->block->successors[0];
    size_t index = ir_predecessor_index(target, walk->block);
    MemberSet named = walk->group->live_in[target->order];
    FOR_EACH(phi, target->phis) {
        int input = member_index(walk->group, phi->inputs[index]);
        if (input == NO_MEMBER)
            continue;
        if (member_index(walk->group, phi) == NO_MEMBER) {
            phi->inputs[index] = walk_escape(walk, input, jump);
            continue;
        }
        walk->has_failed |= named >> input & 1 || walk->now[input].real;
        named |= 1u << input;
    }
    if (target->order <= walk->block->order && !walk->has_failed)
        close_loop(walk, target, index);
}
