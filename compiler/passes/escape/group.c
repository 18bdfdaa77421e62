#include "compiler/passes/escape/group.h"

bool can_be_virtual(const IrNode *node) {
    const IrSymbol *class = ir_is_allocation(node) ? ir_as_symbol(node->inputs[0]) : NULL;
    if (!class)
        return false;
    if (node->op == IR_NEW_ARRAY)
        return node->inputs[1]->op == IR_CONSTANT && (uint64_t)node->inputs[1]->number <= MAX_VIRTUAL_LENGTH;
    const ClassFacts *facts = &class->class.facts;
    return facts->is_plain && !facts->has_finalizer && facts->instance_size <= MAX_VIRTUAL_SIZE;
}

int member_index(const Group *group, const IrNode *node) {
    for (int i = 0; node->type == TYPE_REFERENCE && i < group->member_count; i++) {
        if (group->members[i] == node)
            return i;
    }
    return NO_MEMBER;
}

static MemberSet set_of(const Group *group, const IrNode *node) {
    int index = member_index(group, node);
    return index == NO_MEMBER ? 0 : 1u << index;
}

static MemberSet members_among(const Group *group, IrNode *const *values, uint32_t count) {
    MemberSet members = 0;
    for (uint32_t i = 0; i < count; i++)
        members |= set_of(group, values[i]);
    return members;
}

MemberSet members_in_state(const Group *group, const IrState *state) {
    MemberSet members = 0;
    for (; state; state = state->caller)
        members |= members_among(group, state->values, state->count);
    return members;
}

static bool has_shape(const IrNode *node, const IrNode *model) {
    return node->op == model->op && node->inputs[0] == model->inputs[0] &&
           (node->op == IR_NEW || node->inputs[1] == model->inputs[1]);
}

static bool add_with_inputs(Group *group, IrNode *node) {
    if (member_index(group, node) != NO_MEMBER)
        return true;
    if (group->member_count == MAX_MEMBERS || (node->op != IR_PHI && !has_shape(node, group->members[0])))
        return false;
    group->members[group->member_count++] = node;
    for (uint32_t i = 0; node->op == IR_PHI && i < node->input_count; i++) {
        if (!add_with_inputs(group, node->inputs[i]))
            return false;
    }
    return true;
}

bool group_add_merges(Group *group) {
    for (int count = 0; count != group->member_count;) {
        count = group->member_count;
        FOR_EACH(block, group->graph->blocks) {
            FOR_EACH(phi, block->phis) {
                if (members_among(group, phi->inputs, phi->input_count) && !add_with_inputs(group, phi))
                    return false;
            }
        }
    }
    return true;
}

/* What the block reads before it defines it. A phi's input is read at the end of its predecessor. */
static MemberSet members_read(const Group *group, const IrBlock *block, MemberSet *defined) {
    MemberSet read = 0;
    *defined = members_among(group, block->phis, (uint32_t)arrlen(block->phis));
    FOR_EACH(node, block->nodes) {
        read |= members_among(group, node->inputs, node->input_count) | members_in_state(group, node->state) |
                members_in_state(group, node->restart);
        *defined |= set_of(group, node);
    }
    FOR_EACH(successor, block->successors) {
        FOR_EACH(phi, successor->phis)
            read |= set_of(group, phi->inputs[ir_predecessor_index(successor, block)]);
    }
    return read & ~*defined;
}

void group_find_liveness(Group *group) {
    IrGraph *graph = group->graph;
    MemberSet *defined = ARENA_NEW(&graph->arena, MemberSet, arrlen(graph->blocks));
    group->live_in = ARENA_NEW(&graph->arena, MemberSet, arrlen(graph->blocks));
    FOR_EACH(block, graph->blocks)
        group->live_in[block->order] = members_read(group, block, &defined[block->order]);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (ptrdiff_t i = arrlen(graph->blocks); i-- > 0;) {
            MemberSet live = group->live_in[i];
            FOR_EACH(successor, graph->blocks[i]->successors)
                live |= group->live_in[successor->order] & ~defined[i];
            has_grown |= live != group->live_in[i];
            group->live_in[i] = live;
        }
    }
}

/* On a path that never runs, an access may be to any type of object. */
static bool find_place(const Group *group, const IrNode *access, Slot *slot) {
    const IrNode *model = group->members[0];
    if (access->op != IR_LOAD_ELEMENT && access->op != IR_STORE_ELEMENT) {
        *slot = (Slot){(uint32_t)access->number, access->narrow_type, access->symbol};
        return model->op != IR_NEW_ARRAY && access->symbol &&
               slot->offset < group_class(group)->class.facts.instance_size;
    }
    const IrNode *index = access->inputs[1];
    if (model->op != IR_NEW_ARRAY || index->op != IR_CONSTANT ||
        (uint64_t)index->number >= (uint64_t)model->inputs[1]->number)
        return false;
    *slot = (Slot){ARRAY_DATA + ((uint32_t)index->number << type_size_shift(access->narrow_type)),
                   access->narrow_type};
    return type_size_shift(access->narrow_type) == type_size_shift(model->narrow_type);
}

int group_slot(Group *group, const IrNode *access) {
    Slot slot;
    if (!find_place(group, access, &slot))
        return -1;
    for (int i = 0; i < group->slot_count; i++) {
        if (group->slots[i].offset == slot.offset)
            return group->slots[i].type == slot.type ? i : -1;
    }
    if (group->slot_count == MAX_SLOTS)
        return -1;
    group->slots[group->slot_count] = slot;
    return group->slot_count++;
}
