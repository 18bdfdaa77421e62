/* What each node does to the members. */
#include "compiler/passes/escape/walk.h"

#include "compiler/ir/emitter.h"
#include "compiler/passes/escape/virtual_state.h"

/* Each place where an object escapes gets a copy of its allocation. */
enum { MAX_ESCAPES = 2 };
#define MAX_ESCAPING_SHARE 0.7f

enum { MAX_CHOICES = 8 };

static void append(const Walk *walk, IrNode *node) {
    if (!walk->is_trial)
        ir_append(walk->block, node);
}

static void store_slot(const Walk *walk, IrNode *object, const Slot *slot, IrNode *value, IrState *restart) {
    IrGraph *graph = walk->group->graph;
    int32_t index = (int32_t)(slot->offset - ARRAY_DATA) >> type_size_shift(slot->type);
    IrNode *store = slot->field
                        ? IR_NODE(graph, IR_STORE_FIELD, TYPE_VOID, object, value)
                        : IR_NODE(graph, IR_STORE_ELEMENT, TYPE_VOID, object, ir_int(graph, index), value);
    store->narrow_type = slot->type;
    store->symbol = slot->field;
    store->number = slot->field ? slot->offset : 0;
    store->restart = restart;
    append(walk, store);
}

/* If it stops and the frame deoptimizes, the interpreter starts again from `restart`. */
static IrNode *allocate(Walk *walk, const Contents *contents, IrState *restart) {
    const Group *group = walk->group;
    const IrNode *model = group->members[0];
    IrNode *object = ir_new_node(group->graph, model->op, TYPE_REFERENCE, model->input_count, model->inputs);
    object->narrow_type = model->narrow_type;
    object->number = model->number;
    object->symbol = model->symbol;
    object->facts = model->facts;
    object->state = ir_copy_state(group->graph, restart);
    object->state->on_exception = EXCEPTION_RESTARTS;
    append(walk, object);
    if (model->op == IR_BOX)
        object->inputs[BOXED_VALUE] = slot_value(walk, contents, 0);
    for (int i = 0; model->op != IR_BOX && i < group->slot_count; i++) {
        if (contents->values[i] && !ir_is_constant(contents->values[i], 0))
            store_slot(walk, object, &group->slots[i], contents->values[i], restart);
    }
    return object;
}

IrNode *walk_escape(Walk *walk, int member, const IrNode *user) {
    Contents *contents = &walk->now[member];
    if (!contents->real && walk->is_trial) {
        walk->has_failed |= !user->restart || contents->lock_count > 0 || ++walk->escape_count > MAX_ESCAPES;
        walk->spent += walk->frequencies[walk->block->order];
        contents->real = walk->group->members[member];
    } else if (!contents->real) {
        contents->real = allocate(walk, contents, user->restart);
    }
    return contents->real;
}

static bool replace(const Walk *walk, IrNode *node, IrNode *value) {
    if (!walk->is_trial)
        node->replacement = value;
    return true;
}

static IrNode *narrowed(const Walk *walk, IrNode *value, JavaType type) {
    if (type_widened(type) == type || ir_fits(value, type))
        return value;
    IrNode *conversion = IR_NODE(walk->group->graph, IR_CONVERT, TYPE_INT, value);
    conversion->narrow_type = type;
    append(walk, conversion);
    return conversion;
}

/* A load at an unknown index chooses among the elements. That folds where LLVM unrolls a loop over them. */
static bool absorb_choice(Walk *walk, IrNode *load, const Contents *contents) {
    IrGraph *graph = walk->group->graph;
    const IrNode *model = walk->group->members[0];
    int64_t length = model->op == IR_NEW_ARRAY ? model->inputs[1]->number : 0;
    if (length == 0 || length > MAX_CHOICES)
        return false;
    IrNode *index = load->inputs[1], *chosen = NULL;
    for (int64_t i = 0; i < length; i++) {
        IrNode *place[] = {load->inputs[0], ir_constant(graph, index->type, i)};
        int slot = group_slot(walk->group,
                              &(IrNode){IR_LOAD_ELEMENT, .narrow_type = load->narrow_type, .inputs = place});
        if (slot < 0)
            return false;
        if (walk->is_trial)
            continue;
        IrNode *element = slot_value(walk, contents, slot);
        if (chosen) {
            IrNode *is_here = IR_NODE(graph, IR_EQUAL, TYPE_BOOLEAN, index, place[1]);
            append(walk, is_here);
            element = IR_NODE(graph, IR_SELECT, load->type, is_here, element, chosen);
            append(walk, element);
        }
        chosen = element;
    }
    return replace(walk, load, chosen);
}

static bool absorb_access(Walk *walk, IrNode *node, Contents *contents) {
    if (node->op == IR_LOAD_ELEMENT && node->inputs[1]->op != IR_CONSTANT)
        return absorb_choice(walk, node, contents);
    int slot = group_slot(walk->group, node);
    if (slot < 0)
        return false;
    if (ir_is(node, IR_READS))
        return replace(walk, node, slot_value(walk, contents, slot));
    IrNode *value = node->inputs[node->input_count - 1];
    walk->has_failed |=
        member_index(walk->group, value) != NO_MEMBER || walk->group->members[0]->op == IR_BOX;
    if (!walk->is_trial)
        contents->values[slot] = narrowed(walk, value, node->narrow_type);
    return true;
}

/* Two boxes with one value may be the same object, and any may be another thread's too. */
static bool absorb_identity(const Walk *walk, IrNode *node, Contents *contents) {
    bool is_box = walk->group->members[0]->op == IR_BOX;
    if (node->op == IR_EQUAL) {
        bool is_with_null = ir_is_constant(node->inputs[0], 0) || ir_is_constant(node->inputs[1], 0);
        return (is_with_null || !is_box) &&
               replace(walk, node,
                       ir_constant(walk->group->graph, TYPE_BOOLEAN, node->inputs[0] == node->inputs[1]));
    }
    int count = contents->lock_count + (node->op == IR_MONITOR_ENTER ? 1 : -1);
    if (is_box || count < 0)
        return false;
    contents->lock_count = count;
    return true;
}

static void keep_slots_alive(const Walk *walk, const Contents *contents) {
    for (int i = 0; i < walk->group->slot_count; i++) {
        if (contents->values[i] && contents->values[i]->type == TYPE_REFERENCE)
            append(walk, IR_NODE(walk->group->graph, IR_KEEP_ALIVE, TYPE_VOID, contents->values[i]));
    }
}

/* Returns whether the node is done with, given that its first input is this virtual member. */
static bool absorb(Walk *walk, IrNode *node, Contents *contents) {
    const Group *group = walk->group;
    const IrNode *model = group->members[0];
    switch (node->op) {
    case IR_LOAD_FIELD:
    case IR_LOAD_ELEMENT:
    case IR_STORE_FIELD:
    case IR_STORE_ELEMENT: return absorb_access(walk, node, contents);
    case IR_EQUAL:
    case IR_MONITOR_ENTER:
    case IR_MONITOR_EXIT: return absorb_identity(walk, node, contents);
    case IR_CLASS_OF: return replace(walk, node, model->inputs[0]);
    case IR_LENGTH: return model->op == IR_NEW_ARRAY && replace(walk, node, model->inputs[1]);
    case IR_KEEP_ALIVE: keep_slots_alive(walk, contents); return true;
    case IR_INSTANCE_OF: {
        const IrSymbol *target = ir_as_symbol(node->inputs[1]);
        return target && replace(walk, node,
                                 ir_constant(group->graph, TYPE_BOOLEAN,
                                             group->graph->is_subtype(group_class(group), target)));
    }
    default: return false;
    }
}

static Contents *virtual_contents(const Walk *walk, const IrNode *value) {
    int member = member_index(walk->group, value);
    return member == NO_MEMBER || walk->now[member].real ? NULL : &walk->now[member];
}

static void visit_allocation(Walk *walk, IrNode *node, int member) {
    walk->now[member] = (Contents){0};
    if (walk->is_trial)
        walk->saved += walk->frequencies[walk->block->order];
    if (node->op == IR_BOX)
        walk->has_failed |= group_slot(walk->group, node) != 0;
    if (node->op == IR_BOX && !walk->is_trial)
        walk->now[member].values[0] = node->inputs[BOXED_VALUE];
}

static void visit_node(Walk *walk, IrNode *node) {
    int member = member_index(walk->group, node);
    if (member != NO_MEMBER) {
        visit_allocation(walk, node, member);
        return;
    }
    Contents *contents = node->input_count > 0 ? virtual_contents(walk, node->inputs[0]) : NULL;
    if (!contents && node->op == IR_EQUAL)
        contents = virtual_contents(walk, node->inputs[1]);
    if (contents && absorb(walk, node, contents))
        return;
    node->restart = walk_describe(walk, node->restart);
    for (uint32_t i = 0; i < node->input_count; i++) {
        member = member_index(walk->group, node->inputs[i]);
        if (member != NO_MEMBER)
            node->inputs[i] = walk_escape(walk, member, node);
    }
    if (node->op == IR_GOTO)
        walk_leave_block(walk, node);
    node->state = walk_describe(walk, node->state);
    append(walk, node);
}

static void walk_blocks(Walk *walk) {
    IrGraph *graph = walk->group->graph;
    walk->at_start = ARENA_NEW(&graph->arena, Contents *, arrlen(graph->blocks));
    walk->at_end = ARENA_NEW(&graph->arena, Contents *, arrlen(graph->blocks));
    for (ptrdiff_t i = 0; i < arrlen(graph->blocks) && !walk->has_failed; i++) {
        IrBlock *block = walk->block = graph->blocks[i];
        walk_enter_block(walk);
        if (!walk->now)
            continue;
        IrNode **nodes = block->nodes;
        if (!walk->is_trial)
            block->nodes = NULL;
        FOR_EACH(node, nodes)
            visit_node(walk, node);
        if (!walk->is_trial)
            arrfree(nodes);
    }
}

bool group_try(Group *group, const float *frequencies) {
    Walk walk = {group, .is_trial = true, .frequencies = frequencies};
    walk_blocks(&walk);
    return !walk.has_failed && (walk.escape_count == 0 || walk.spent <= walk.saved * MAX_ESCAPING_SHARE);
}

void group_make_virtual(Group *group) {
    Walk walk = {group,
                 .described = ARENA_NEW(&group->graph->arena, IrState *, arrlen(group->graph->states))};
    const IrNode *model = group->members[0];
    for (int member = 0; member < group->member_count; member++)
        walk.tokens[member] = add_token(group->graph, model->op == IR_NEW ? 1 : 2, model->inputs);
    walk_blocks(&walk);
    for (int member = 0; member < group->member_count; member++)
        group->members[member]->replacement = walk.tokens[member];
    ir_apply_replacements(group->graph);
}
