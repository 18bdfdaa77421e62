#include "compiler/build/flow.h"

#include <ctype.h>
#include <string.h>

static unsigned effects_at(const RegisterCode *code, uint32_t position) {
    return operation_info[code->instructions[position].op].effects;
}

static bool *find_leaders(Arena *arena, const RegisterCode *code, uint32_t entry_position) {
    bool *is_leader = ARENA_NEW(arena, bool, code->length + 1);
    is_leader[0] = is_leader[entry_position] = true;
    for (uint32_t i = 0; i < code->catch_count; i++)
        is_leader[code->catches[i].handler] = true;
    for (uint32_t position = 0; position < code->length; position++) {
        const Instruction *instruction = &code->instructions[position];
        if (effects_at(code, position) & (OP_BRANCHES | OP_STOPS))
            is_leader[position + 1] = true;
        if (effects_at(code, position) & OP_BRANCHES)
            is_leader[instruction->x] = true;
        if (instruction->op == OP_SWITCH) {
            SwitchTable table = instruction_switch(code, instruction);
            for (uint32_t i = 0; i <= table.count; i++)
                is_leader[table.targets[i]] = true;
        }
    }
    return is_leader;
}

static void split_blocks(Flow *flow, Arena *arena, const RegisterCode *code, uint32_t entry_position) {
    const bool *is_leader = find_leaders(arena, code, entry_position);
    for (uint32_t position = 0; position < code->length; position++)
        flow->block_count += is_leader[position];
    flow->blocks = ARENA_NEW(arena, FlowBlock, flow->block_count);
    flow->block_at = ARENA_NEW(arena, FlowBlock *, code->length);
    FlowBlock *next = flow->blocks, *block = NULL;
    for (uint32_t position = 0; position < code->length; position++) {
        if (!block || is_leader[position]) {
            block = flow->block_at[position] = next++;
            block->start = position;
        }
        block->end = position + 1;
    }
}

typedef void EdgeVisitor(FlowBlock *from, FlowBlock *to, double count);

/* The edges other than to handlers, each with its count. */
static void for_each_jump(const Flow *flow, const RegisterCode *code, FlowBlock *block, EdgeVisitor *visit) {
    uint32_t last = block->end - 1;
    const Instruction *instruction = &code->instructions[last];
    if (instruction->op == OP_SWITCH) {
        SwitchTable table = instruction_switch(code, instruction);
        for (uint32_t i = 0; i <= table.count; i++)
            visit(block, flow->block_at[table.targets[i]], query_switch_profile(code, last, i));
    } else if (instruction->op == OP_GOTO) {
        visit(block, flow->block_at[instruction->x], block->count);
    } else if (effects_at(code, last) & OP_BRANCHES) {
        BranchProfile profile = query_branch_profile(code, last);
        visit(block, flow->block_at[block->end], profile.not_taken);
        visit(block, flow->block_at[instruction->x], profile.taken);
    } else if (!(effects_at(code, last) & OP_STOPS)) {
        visit(block, flow->block_at[block->end], block->count);
    }
}

static void connect(FlowBlock *from, FlowBlock *to, double unused) {
    arrput(from->successors, to);
    arrput(to->predecessors, from);
}

static void connect_block(const Flow *flow, const RegisterCode *code, FlowBlock *block) {
    for_each_jump(flow, code, block, connect);
    for (uint32_t i = 0; i < code->catch_count; i++) {
        const CatchRange *range = &code->catches[i];
        uint32_t position = range->start > block->start ? range->start : block->start;
        uint32_t end = range->end < block->end ? range->end : block->end;
        while (position < end && !(effects_at(code, position) & OP_THROWS))
            position++;
        if (position < end)
            connect(block, flow->block_at[range->handler], 0);
    }
}

static void search(Flow *flow, const RegisterCode *code, FlowBlock *block) {
    block->visit = 1;
    connect_block(flow, code, block);
    for (ptrdiff_t i = arrlen(block->successors); i-- > 0;) {
        if (!block->successors[i]->visit)
            search(flow, code, block->successors[i]);
    }
    arrput(flow->order, block);
}

static void order_blocks(Flow *flow, const RegisterCode *code, FlowBlock *entry) {
    search(flow, code, entry);
    uint32_t count = (uint32_t)arrlen(flow->order);
    for (uint32_t i = 0; i < count / 2; i++) {
        FlowBlock *swapped = flow->order[i];
        flow->order[i] = flow->order[count - 1 - i];
        flow->order[count - 1 - i] = swapped;
    }
    for (uint32_t i = 0; i < count; i++)
        flow->order[i]->order = i;
}

static void add_assigned(const RegisterCode *code, const FlowBlock *block, uint64_t *assigned) {
    for (uint32_t position = block->start; position < block->end; position++) {
        const Instruction *instruction = &code->instructions[position];
        char role = operation_info[instruction->op].roles[0];
        if (role == '!' ? instruction->type != TYPE_VOID : islower(role))
            assigned[instruction->a / 64] |= 1ull << instruction->a % 64;
    }
}

/* Walks back from the loop's ends. Reaching a block that comes before the header means a second way in. */
static void scan_loop(Flow *flow, const RegisterCode *code, FlowBlock *header) {
    uint32_t visit = header->order + 2;
    FlowBlock **work = NULL;
    header->visit = visit;
    add_assigned(code, header, header->assigned);
    FOR_EACH(predecessor, header->predecessors) {
        if (predecessor->order >= header->order)
            arrput(work, predecessor);
    }
    while (arrlen(work) > 0 && !flow->is_irreducible) {
        FlowBlock *block = arrpop(work);
        if (block->visit == visit)
            continue;
        block->visit = visit;
        flow->is_irreducible = block->order < header->order;
        add_assigned(code, block, header->assigned);
        FOR_EACH(predecessor, block->predecessors)
            arrput(work, predecessor);
    }
    arrfree(work);
}

static void find_loops(Flow *flow, Arena *arena, const RegisterCode *code) {
    size_t words = code->register_count / 64 + 1;
    FOR_EACH(block, flow->order) {
        FOR_EACH(predecessor, block->predecessors) {
            if (predecessor->order >= block->order && !block->assigned) {
                flow->has_loops = block->has_back_edge = true;
                block->assigned = ARENA_NEW(arena, uint64_t, words);
                scan_loop(flow, code, block);
            }
        }
    }
    if (!flow->is_irreducible)
        return;
    uint64_t *everything = memset(ARENA_NEW(arena, uint64_t, words), 0xff, words * sizeof(uint64_t));
    FOR_EACH(block, flow->order)
        block->assigned = everything;
}

static void pass_count(FlowBlock *from, FlowBlock *to, double count) {
    *(to->order > from->order ? &to->entering : &to->returning) += count;
}

/* Branches know their own counts. The second round gives loop headers what their back edges bring. */
static void estimate_counts(const Flow *flow, const RegisterCode *code) {
    for (int round = 0; round < 2; round++) {
        FOR_EACH(block, flow->order) {
            block->count =
                block->entering + block->returning + (block->start == 0 ? query_heat(code).calls : 0);
            block->entering = block->returning = 0;
            for_each_jump(flow, code, block, pass_count);
        }
    }
}

Flow flow_analyze(Arena *arena, const RegisterCode *code, uint32_t entry_position) {
    Flow flow = {0};
    split_blocks(&flow, arena, code, entry_position);
    order_blocks(&flow, code, flow.block_at[entry_position]);
    find_loops(&flow, arena, code);
    estimate_counts(&flow, code);
    return flow;
}

void flow_free(Flow *flow) {
    FOR_EACH(block, flow->order) {
        arrfree(block->successors);
        arrfree(block->predecessors);
    }
    arrfree(flow->order);
}
