/* A plugin whose work a program can see: methods named "answer" return one more. Macros vary its row. */
#include "compiler/plugins/plugin.h"

#include <string.h>

#ifndef NAME
#define NAME "add_one"
#endif
#ifndef PLACE
#define PLACE
#endif

static void add_one(IrGraph *graph) {
    if (strcmp(graph->method->method.facts.name, "answer") != 0)
        return;
    FOR_EACH(block, graph->blocks) {
        IrNode *last = ir_last_node(block);
        if (last->op == IR_RETURN)
            last->inputs[0] =
                block_insert(block, IR_NODE(graph, IR_ADD, TYPE_INT, last->inputs[0], ir_int(graph, 1)));
    }
}

PASS_PLUGIN({NAME, add_one, PLACE});
