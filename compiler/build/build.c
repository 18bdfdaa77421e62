/* The start and the end of the method being compiled. */
#include "compiler/build/build.h"

#include "compiler/build/builder.h"

static bool is_subtype(const IrSymbol *class, const IrSymbol *target) {
    return query_is_subtype(class->handle, target->handle);
}

static IrNode *build_argument(Builder *builder, uint32_t index, JavaType type, RefFacts facts) {
    IrNode *node = ir_new_node(builder->graph, IR_ARGUMENT, type_widened(type), 0, NULL);
    node->number = index;
    node->facts = facts;
    return build(builder, node);
}

static void build_method_entry(Builder *builder, Scope *scope) {
    const MethodFacts *method = &scope->method->method.facts;
    IrSymbol *holder = scope->method->method.holder;
    const char *parameter = method->descriptor + 1;
    for (uint32_t i = 0; i < method->argument_count; i++) {
        RefFacts facts = {holder->class.facts.is_interface ? NULL : holder, .non_null = true};
        if (i > 0 || method->is_static) {
            facts = declared_facts(builder, method->holder, parameter);
            parameter = query_next_descriptor(parameter);
        }
        scope->registers[i] = build_argument(builder, i, method->argument_types[i], facts);
    }
    builder->scope = scope;
    build_site(builder, new_counting_node(builder, IR_CHECK_STACK, true), false);
}

static void build_loop_entry(Builder *builder, Scope *scope) {
    JavaType *types = ARENA_NEW(&builder->graph->arena, JavaType, scope->code->register_count);
    live_types(scope->code, scope->position, types);
    for (uint32_t i = 0; i < scope->code->register_count; i++) {
        if (types[i] != TYPE_VOID)
            scope->registers[i] = build_argument(builder, i, types[i], (RefFacts){0});
    }
}

static void build_method(Builder *builder) {
    IrGraph *graph = builder->graph;
    uint32_t position = graph->loop_position == METHOD_ENTRY ? 0 : (uint32_t)graph->loop_position;
    Scope scope = scope_new(builder, graph->method, position);
    graph->is_irreducible = scope.flow.is_irreducible;
    emitter_start(&builder->emitter, ir_new_block(graph));
    if (graph->loop_position == METHOD_ENTRY)
        build_method_entry(builder, &scope);
    else
        build_loop_entry(builder, &scope);
    IrNode *result = build_scope(builder, &scope, position);
    if (builder->is_reachable)
        end_path(builder, ir_new_node(graph, IR_RETURN, TYPE_VOID, result != NULL, &result));
}

const char *build_graph(IrGraph *graph, Query *query, BuildRequest request) {
    Builder builder = {
        .graph = graph,
        .query = query,
        .emitter = {.graph = graph},
        .is_reachable = true,
        .speculates = request.speculates,
        .counts = request.counts,
    };
    graph->is_subtype = is_subtype;
    graph->method = method_symbol(&builder, request.method);
    graph->tier = request.tier;
    graph->loop_position = request.loop_position;
    if (graph->method->method.facts.code->length > MAX_METHOD_LENGTH)
        builder.failure = "over the size limit";
    else
        build_method(&builder);
    if (!builder.failure)
        ir_order_blocks(graph);
    emitter_free(&builder.emitter);
    hmfree(builder.symbols);
    return builder.failure;
}
