#include "compiler/ir/print.h"

#include "compiler/ir/attributes.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct Printer {
    FILE *out;
    const IrGraph *graph;
    bool is_for_comparison;
    Arena arena;
    const char **symbol_names; /* By index. */
    uint32_t *state_uses;      /* By id. A caller counts as shared. */
    uint32_t *state_names;     /* By id; 0 until the state has been declared. */
    uint32_t declared_states;
} Printer;

/* A copy without the characters that would end a word or start a suffix. */
static char *as_word(Printer *printer, const char *text) {
    char *word = strcpy(arena_alloc(&printer->arena, strlen(text) + sizeof "#4294967295"), text);
    for (char *at = word; *at; at++) {
        if ((unsigned char)*at <= ' ' || strchr(",]#", *at))
            *at = '_';
    }
    return word;
}

/* All but the first symbol of a name get their index as a suffix. */
static void name_symbols(Printer *printer) {
    struct {
        char *key;
        bool value;
    } *taken = NULL;
    FOR_EACH(symbol, printer->graph->symbols) {
        char *name = as_word(printer, symbol->name);
        if (shget(taken, name))
            sprintf(name + strlen(name), "#%u", symbol->index);
        shput(taken, name, true);
        printer->symbol_names[symbol->index] = name;
    }
    shfree(taken);
}

static void count_state_uses(Printer *printer) {
    FOR_EACH(block, printer->graph->blocks) {
        FOR_EACH(node, block->nodes) {
            for (const IrState *state = node->state; state; state = state->caller)
                printer->state_uses[state->id] += state == node->state ? 1 : 2;
            for (const IrState *state = node->restart; state; state = state->caller)
                printer->state_uses[state->id] += 2;
        }
    }
}

static const char *name_of(const Printer *printer, const IrSymbol *symbol) {
    return printer->symbol_names[symbol->index];
}

static void print_attribute(Printer *printer, const Attribute *attribute, int64_t value) {
    FILE *out = printer->out;
    fprintf(out, " %s", attribute->name);
    switch (attribute->kind) {
    case ATTRIBUTE_FLAG: break;
    case ATTRIBUTE_NUMBER: fprintf(out, "=%" PRId64, value); break;
    case ATTRIBUTE_CHOICE: fprintf(out, "=%s", attribute->choices[value]); break;
    case ATTRIBUTE_TEXT: fprintf(out, "=%s", as_word(printer, (const char *)value)); break;
    case ATTRIBUTE_SYMBOL: fprintf(out, "=@%s", name_of(printer, (const IrSymbol *)value)); break;
    case ATTRIBUTE_STATE: fprintf(out, "=$%u", printer->state_names[((const IrState *)value)->id]); break;
    }
}

static void print_attributes(Printer *printer, const Attribute *table, const void *record,
                             const void *defaults) {
    for (; table->name; table++) {
        if (attribute_applies(table, record) &&
            attribute_get(table, record) != attribute_get(table, defaults))
            print_attribute(printer, table, attribute_get(table, record));
    }
}

static bool is_root(const IrSymbol *class) {
    return !class->class.facts.super && !class->class.facts.is_primitive;
}

/* Names the nearest supertypes among the graph's symbols; the others follow from those. */
static void print_supertypes(Printer *printer, const IrSymbol *class) {
    const IrGraph *graph = printer->graph;
    const IrSymbol **supertypes = NULL;
    FOR_EACH(other, graph->symbols) {
        if (other->kind == SYMBOL_CLASS && other != class && !is_root(other) &&
            graph->is_subtype(class, other))
            arrput(supertypes, other);
    }
    FOR_EACH(supertype, supertypes) {
        bool is_nearest = true;
        FOR_EACH(other, supertypes)
            is_nearest &= other == supertype || !graph->is_subtype(other, supertype);
        if (is_nearest)
            fprintf(printer->out, " extends=@%s", name_of(printer, supertype));
    }
    arrfree(supertypes);
}

static void print_declaration(Printer *printer, const IrSymbol *symbol) {
    static const IrSymbol defaults;
    const SymbolSyntax *syntax = &symbol_syntax[symbol->kind];
    fprintf(printer->out, "%s @%s", syntax->keyword, name_of(printer, symbol));
    if (symbol->kind == SYMBOL_CLASS && is_root(symbol))
        fputs(" root", printer->out);
    else if (symbol->kind == SYMBOL_CLASS)
        print_supertypes(printer, symbol);
    print_attributes(printer, syntax->attributes, symbol, &defaults);
    fputc('\n', printer->out);
}

void ir_print_constant(FILE *out, const IrNode *constant) {
    Value value = {.bits = (uint64_t)constant->number};
    if (constant->type == TYPE_BOOLEAN)
        fputs(value.bits ? "true" : "false", out);
    else if (constant->type == TYPE_REFERENCE)
        fputs("null", out);
    else if (constant->type == TYPE_INT || constant->type == TYPE_LONG)
        fprintf(out, "%" PRId64 "%s", constant->number, constant->type == TYPE_LONG ? "L" : "");
    else if (constant->type == TYPE_FLOAT && !isnan(value.f))
        fprintf(out, "%.9gF", value.f);
    else if (constant->type == TYPE_DOUBLE && !isnan(value.d))
        fprintf(out, "%.17gD", value.d);
    else
        fprintf(out, "%s:0x%" PRIx64, ir_type_names[constant->type], value.bits);
}

static void print_value(const Printer *printer, const IrNode *value) {
    if (value->op == IR_CONSTANT)
        ir_print_constant(printer->out, value);
    else if (value->op == IR_SYMBOL)
        fprintf(printer->out, "@%s", name_of(printer, value->symbol));
    else
        fprintf(printer->out, "%%%u", value->id);
}

static void print_state(Printer *printer, const IrState *state) {
    FILE *out = printer->out;
    fputc('[', out);
    for (uint32_t i = 0, next_register = 0; i < state->count; next_register = state->registers[i++] + 1u) {
        fputs(i > 0 ? ", " : "", out);
        StatePlace kind = place_kind(state->registers[i]);
        if (kind != PLACE_REGISTER && kind < PLACE_FIELD)
            fprintf(out, "%s=", ir_place_names[kind]);
        else if (state->registers[i] != next_register || kind != PLACE_REGISTER)
            fprintf(out, "%s%u=", ir_place_names[kind], place_number(state->registers[i]));
        print_value(printer, state->values[i]);
    }
    IrState defaults = default_state(printer->graph);
    print_attributes(printer, state_attributes, state, &defaults);
    FOR_EACH(value, state->recorded) {
        fputs(" records=", out);
        print_value(printer, value);
    }
    fputc(']', out);
}

static bool is_shared(const Printer *printer, const IrState *state) {
    return printer->state_uses[state->id] > 1;
}

static void declare_shared_states(Printer *printer, const IrState *state) {
    if (!state || printer->state_names[state->id])
        return;
    declare_shared_states(printer, state->caller);
    if (is_shared(printer, state)) {
        uint32_t name = printer->is_for_comparison ? state->id + 1 : ++printer->declared_states;
        printer->state_names[state->id] = name;
        fprintf(printer->out, "    $%u = ", name);
        print_state(printer, state);
        fputc('\n', printer->out);
    }
}

static uint32_t label_of(const Printer *printer, const IrBlock *block) {
    return printer->is_for_comparison ? block->id : block->order;
}

static void print_successors(const Printer *printer, const IrBlock *block) {
    FILE *out = printer->out;
    for (ptrdiff_t i = 0; i < arrlen(block->successors); i++) {
        fprintf(out, "%s b%u", i == 0 ? " ->" : ",", label_of(printer, block->successors[i]));
        if (block->weights[i] != 1)
            fprintf(out, "*%.9g", block->weights[i]);
    }
}

static void print_node(Printer *printer, const IrNode *node, size_t index) {
    FILE *out = printer->out;
    declare_shared_states(printer, node->state);
    declare_shared_states(printer, node->restart);
    bool has_name = node->type != TYPE_VOID;
    fputs("    ", out);
    if (has_name)
        fprintf(out, "%%%u = ", node->id);
    fputs(ir_op_info[node->op].text, out);
    if (node->type != default_type(node->op, has_name))
        fprintf(out, " %s", ir_type_name(node->type));
    for (uint32_t i = 0; i < node->input_count; i++) {
        fputs(i > 0 ? ", " : " ", out);
        print_value(printer, node->inputs[i]);
    }
    IrNode defaults = default_node(node, index);
    print_attributes(printer, node_attributes, node, &defaults);
    if (node->state && is_shared(printer, node->state)) {
        fprintf(out, " $%u", printer->state_names[node->state->id]);
    } else if (node->state) {
        fputc(' ', out);
        print_state(printer, node->state);
    }
    if (ir_is(node, IR_ENDS))
        print_successors(printer, node->block);
    if (printer->is_for_comparison)
        fprintf(out, " ; %u %u", node->id, node->origin);
    fputc('\n', out);
}

static void print_block(Printer *printer, const IrBlock *block) {
    fprintf(printer->out, "b%u:", label_of(printer, block));
    for (ptrdiff_t i = 0; i < arrlen(block->predecessors); i++)
        fprintf(printer->out, "%s b%u", i == 0 ? " <-" : ",", label_of(printer, block->predecessors[i]));
    fputc('\n', printer->out);
    FOR_EACH(phi, block->phis)
        print_node(printer, phi, 0);
    for (size_t i = 0; i < arrlenu(block->nodes); i++)
        print_node(printer, block->nodes[i], printer->is_for_comparison ? 0 : i);
}

static void print_heading(Printer *printer) {
    const IrGraph *graph = printer->graph;
    FOR_EACH(symbol, graph->symbols)
        print_declaration(printer, symbol);
    fprintf(printer->out, "graph @%s", name_of(printer, graph->method));
    IrGraph defaults = default_graph();
    print_attributes(printer, graph_attributes, graph, &defaults);
    fputc('\n', printer->out);
}

static void print_graph(Printer printer) {
    const IrGraph *graph = printer.graph;
    printer.symbol_names = ARENA_NEW(&printer.arena, const char *, arrlen(graph->symbols));
    printer.state_uses = ARENA_NEW(&printer.arena, uint32_t, arrlen(graph->states));
    printer.state_names = ARENA_NEW(&printer.arena, uint32_t, arrlen(graph->states));
    name_symbols(&printer);
    count_state_uses(&printer);
    if (!printer.is_for_comparison)
        print_heading(&printer);
    FOR_EACH(block, graph->blocks)
        print_block(&printer, block);
    arena_free(&printer.arena);
}

void ir_print(FILE *out, const IrGraph *graph) {
    print_graph((Printer){out, graph});
}

void ir_print_for_comparison(FILE *out, const IrGraph *graph) {
    print_graph((Printer){out, graph, .is_for_comparison = true});
}
