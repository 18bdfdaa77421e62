#include "compiler/opt/text_input.h"

#include "compiler/ir/parse.h"
#include "compiler/ir/verify.h"
#include "vm/support/byte_order_mark.h"

#include <string.h>

enum { MAX_ARGUMENTS = 256 }; /* A receiver, or an appendix, and the 255 that a descriptor may have. */

Job *text_input_parse(const char *text) {
    Job *job = checked_calloc(1, sizeof *job);
    text += byte_order_mark_length(text);
    IrLine *lines;
    char *fault = ir_parse(&job->graph, text, &lines) ?: ir_verify(&job->graph);
    if (fault)
        fatal("%s", fault);
    arrfree(lines);
    job->graph.tier = TIER_PEAK;
    job->name = strdup(job->graph.method->name);
    return job;
}

static void note_argument(MethodFacts *method, JavaType *types, const IrNode *argument) {
    if (argument->number < 0 || argument->number >= MAX_ARGUMENTS)
        fatal("a method has at most %d arguments", MAX_ARGUMENTS);
    if (types[argument->number] != TYPE_VOID && types[argument->number] != argument->type)
        fatal("argument %d has two types", (int)argument->number);
    types[argument->number] = argument->type;
    if (argument->number >= method->argument_count)
        method->argument_count = (uint16_t)(argument->number + 1);
}

static void complete_signature(IrGraph *graph) {
    MethodFacts *method = &graph->method->method.facts;
    JavaType *types = ARENA_NEW(&graph->arena, JavaType, MAX_ARGUMENTS);
    FOR_EACH(block, graph->blocks) {
        FOR_EACH(node, block->nodes) {
            if (node->op == IR_ARGUMENT && graph->loop_position == METHOD_ENTRY)
                note_argument(method, types, node);
            if (node->op == IR_RETURN && node->input_count > 0 && method->result_type == TYPE_VOID)
                method->result_type = node->inputs[0]->type;
        }
    }
    for (uint16_t i = 0; i < method->argument_count; i++)
        types[i] = types[i] == TYPE_VOID ? TYPE_INT : types[i]; /* One that the graph does not use. */
    method->argument_types = types;
}

void text_input_prepare_lowering(IrGraph *graph) {
    static const Routine any_routine = {.use = ROUTINE_TRIES}; /* Peak code calls it by a symbol. */
    if (graph->slot_count > 0)
        fatal("the graph has frame slots, and only peak code is lowered here");
    complete_signature(graph);
    FOR_EACH(symbol, graph->symbols) {
        if (symbol->kind == SYMBOL_METHOD)
            symbol->method.facts.routine = &any_routine;
    }
}
