/* Walking one method's blocks, and joining the paths between them. */
#include "compiler/build/append_chains.h"
#include "compiler/build/builder.h"
#include "compiler/build/vector_api.h"

/* A loop entry has no count of calls to measure by; its loop is taken to be this hot. */
#define LOOP_ENTRY_FREQUENCY 10.0

Scope scope_new(Builder *builder, IrSymbol *method, uint32_t position) {
    const RegisterCode *code = method->method.facts.code;
    return (Scope){
        .method = method,
        .code = code,
        .flow = flow_analyze(&builder->graph->arena, code, position),
        .registers = ARENA_NEW(&builder->graph->arena, IrNode *, code->register_count + 1),
        .position = position,
        .frequency = 1,
    };
}

static size_t value_count(const Scope *scope) {
    return scope->code->register_count + 1;
}

static void guard_lasting_facts(Builder *builder, const Scope *scope, const LoopHeader *target) {
    for (size_t i = 0; i < value_count(scope); i++) {
        IrNode *phi = target->phis[i], *value = scope->registers[i];
        if (phi && phi->facts.class && value && value->type == phi->type)
            guard_exact_class(builder, value, phi->facts.class);
    }
}

static void close_loop(Builder *builder, const Scope *scope, const LoopHeader *target) {
    guard_lasting_facts(builder, scope, target);
    ir_goto(builder->graph, builder->emitter.block, target->block);
    for (size_t i = 0; i < value_count(scope); i++) {
        IrNode *phi = target->phis[i], *value = scope->registers[i];
        if (!phi)
            continue;
        if (!value || value->type != phi->type)
            builder->failure = "a register changes its type around a loop";
        ir_add_input(builder->graph, phi, value);
    }
    builder->is_reachable = false;
}

void jump_to(Builder *builder, Scope *scope, uint32_t position) {
    FlowBlock *target = scope->flow.block_at[position];
    if (target->loop.block) {
        bool comes_around = target->around.block && scope->block->start < target->start;
        close_loop(builder, scope, comes_around ? &target->around : &target->loop);
        return;
    }
    Edge edge = suspend_path(builder, scope->registers, value_count(scope));
    const uint64_t *live = live_before(scope->code, position);
    for (uint32_t i = 0; i < scope->code->register_count; i++) {
        if (!bit_is_set(live, i))
            edge.values[i] = NULL;
    }
    arrput(target->edges, edge);
}

/* The path so far becomes the loop's one way in. */
static void open_loop(Builder *builder, Scope *scope, const FlowBlock *block, LoopHeader *header) {
    header->block = ir_new_block(builder->graph);
    header->phis = ARENA_NEW(&builder->graph->arena, IrNode *, value_count(scope));
    ir_goto(builder->graph, builder->emitter.block, header->block);
    for (uint32_t i = 0; i < value_count(scope); i++) {
        IrNode *value = scope->registers[i];
        if (!value || (i < scope->code->register_count && !bit_is_set(block->assigned, i)))
            continue;
        IrNode *phi = ir_add_phi(builder->graph, header->block, value->type);
        phi->inputs[0] = value;
        phi->hints = IR_LOOP_PHI;
        phi->facts = lasting_facts(builder, value);
        scope->registers[i] = header->phis[i] = phi;
    }
    emitter_start_loop(&builder->emitter, header->block, ALL_ALIASES);
    builder->checkpoint = builder->restart = NULL;
}

static bool is_inner_loop_entry(const Builder *builder, const Scope *scope, const FlowBlock *block) {
    if (scope->caller || (int32_t)block->start != builder->graph->loop_position || is_quick(builder) ||
        scope->flow.is_irreducible || current_instruction(builder)->op == OP_CATCH)
        return false;
    FOR_EACH(predecessor, block->predecessors) {
        if (predecessor->start < block->start)
            return true;
    }
    return false;
}

/* Once origins run out, nodes have none. */
static void enter_origin(IrGraph *graph, const Scope *scope) {
    bool has_room = arrlen(graph->origins) < UINT16_MAX;
    if (has_room)
        arrput(graph->origins,
               ((IrOrigin){scope->method, scope->callers_origin, scope->number, scope->position}));
    graph->present_origin = has_room ? (uint16_t)arrlen(graph->origins) : 0;
}

static void enter_position(const Builder *builder, const Scope *scope) {
    if (builder->graph->keeps_positions)
        enter_origin(builder->graph, scope);
}

static void build_block(Builder *builder, Scope *scope, FlowBlock *block) {
    scope->position = block->start;
    enter_position(builder, scope);
    merge_paths(builder, block->edges, scope->registers, value_count(scope));
    block->edges = NULL;
    scope->frequency = block->count * scope->frequency_per_count;
    scope->block = block;
    if (block->assigned && is_inner_loop_entry(builder, scope, block)) {
        open_loop(builder, scope, block, &block->around);
        build_site(builder, new_counting_node(builder, IR_POLL, false), false);
    }
    if (block->assigned)
        open_loop(builder, scope, block, &block->loop);
    /* No state can describe a handler before it has taken its exception. */
    if (current_instruction(builder)->op == OP_CATCH) {
        build_instruction(builder, current_instruction(builder));
        scope->position++;
    }
    if (block->assigned)
        build_site(builder, new_counting_node(builder, IR_POLL, block->has_back_edge), false);
    for (; scope->position < block->end && builder->is_reachable && !builder->failure; scope->position++) {
        enter_position(builder, scope);
        if (!build_append_chain(builder))
            build_instruction(builder, current_instruction(builder));
    }
    if (!builder->is_reachable || builder->failure)
        return;
    if (!builder->restart)
        note_restart(builder, scope);
    jump_to(builder, scope, block->end);
}

static void build_blocks(Builder *builder, Scope *scope) {
    /* Only in irreducible code can a block get its first edge from a later one, and so need another round. */
    for (bool found = true; found && !builder->failure;) {
        found = false;
        FOR_EACH(block, scope->flow.order) {
            if (block->edges && !builder->failure) {
                query_poll(builder->query);
                build_block(builder, scope, block);
                found = scope->flow.is_irreducible;
            }
        }
    }
}

IrNode *build_scope(Builder *builder, Scope *scope, uint32_t position) {
    double runs = position == 0 ? query_heat(scope->code).calls
                                : scope->flow.block_at[position]->count / LOOP_ENTRY_FREQUENCY;
    scope->frequency_per_count = scope->frequency / (runs < 1 ? 1 : runs);
    builder->scope = scope;
    scope->is_in_handle = scope->method->method.facts.marks & MARK_LAMBDA_FORM ||
                          (scope->caller && scope->caller->is_in_handle);
    scope->method->method.is_built = true;
    builder->graph->bytecode_size += query_bytecode_size(scope->method->handle);
    scope->callers_origin = builder->graph->present_origin;
    if (builder->graph->keeps_origins)
        enter_origin(builder->graph, scope);
    jump_to(builder, scope, position);
    build_blocks(builder, scope);
    builder->graph->present_origin = scope->callers_origin;
    builder->scope = scope->caller;
    FOR_EACH(block, scope->flow.order)
        arrfree(block->edges);
    flow_free(&scope->flow);
    IrNode *result = NULL;
    merge_paths(builder, scope->returns, &result, 1);
    return result;
}
