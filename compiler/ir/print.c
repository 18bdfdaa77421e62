#include "compiler/ir/print.h"

#include <inttypes.h>

static const char *const type_names[TYPE_COUNT] = {"void", "bool", "byte",  "char",   "short",
                                                   "int",  "long", "float", "double", "ref"};

static void print_value(FILE *out, const IrNode *value) {
    if (value->op == IR_CONSTANT)
        fprintf(out, " %s:%" PRId64, type_names[value->type], value->number);
    else if (value->op == IR_SYMBOL)
        fprintf(out, " @%s#%u", value->symbol->name, value->symbol->index);
    else
        fprintf(out, " %%%u", value->id);
}

static void print_node(FILE *out, const IrNode *node) {
    fprintf(out, "    %%%u = %s %s", node->id, ir_op_info[node->op].text, type_names[node->type]);
    for (uint32_t i = 0; i < node->input_count; i++)
        print_value(out, node->inputs[i]);
    if (node->number)
        fprintf(out, " number=%" PRId64, node->number);
    if (node->symbol)
        fprintf(out, " field=%s", node->symbol->name);
    for (const IrState *state = node->state; state; state = state->caller) {
        fprintf(out, " [s%u %s:%u", state->id, state->method->name, state->position);
        for (uint32_t i = 0; i < state->count; i++)
            print_value(out, state->values[i]);
        fputc(']', out);
    }
}

void ir_print(FILE *out, const IrGraph *graph) {
    FOR_EACH(block, graph->blocks) {
        fprintf(out, "b%u:\n", block->id);
        FOR_EACH(phi, block->phis) {
            print_node(out, phi);
            fputc('\n', out);
        }
        FOR_EACH(node, block->nodes) {
            print_node(out, node);
            for (ptrdiff_t i = 0; ir_is(node, IR_ENDS) && i < arrlen(block->successors); i++)
                fprintf(out, " b%u(%g)", block->successors[i]->id, block->weights[i]);
            fputc('\n', out);
        }
    }
}
