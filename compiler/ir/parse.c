/* Reads the lines in several rounds, so that any name may be used before the line that defines it. */
#include "compiler/ir/parser.h"

#include <ctype.h>
#include <string.h>

enum { MAX_VALUE_ID = 1 << 24 };

static void define(Parser *parser, IrLine *line, const char *name) {
    if (shget(parser->definitions, name))
        parser_fail(parser, "'%s' is defined twice", name);
    line->name = name;
    shput(parser->definitions, name, line);
}

/* A value whose name is a number has that id, since folding orders operands by id. Otherwise -1. */
static int64_t id_in_name(Parser *parser, const char *name) {
    if (name[0] != '%' || !isdigit((unsigned char)name[1]))
        return -1;
    if (name[1] == '0' && name[2])
        parser_fail(parser, "'%s' has a leading zero", name);
    return parse_integer(parser, name + 1, 0, MAX_VALUE_ID);
}

static void reserve_id(Parser *parser, IrLine *line) {
    int64_t id = id_in_name(parser, peek_word(parser));
    if (id >= parser->graph->node_count)
        parser->graph->node_count = (uint32_t)id + 1;
}

/* Takes `%name =` or `$name =`, and returns the name or "". */
static const char *take_assignment(Parser *parser) {
    const char *name = peek_word(parser);
    if (*name != '%' && *name != '$')
        return "";
    take_word(parser);
    if (!accept_word(parser, "="))
        parser_fail(parser, "expected = after '%s'", name);
    return name;
}

static IrOp take_op(Parser *parser) {
    const char *word = take_word(parser);
    for (IrOp op = 0; op < IR_OP_COUNT; op++) {
        if (strcmp(ir_op_info[op].text, word) == 0 && !(ir_op_info[op].effects & IR_FLOATS))
            return op;
    }
    parser_fail(parser, "unknown operation '%s'", word);
    return IR_UNREACHABLE;
}

static JavaType take_type(Parser *parser, JavaType if_absent) {
    int type = (int)vector_type_named(peek_word(parser)) ?: choice_index(ir_type_names, peek_word(parser));
    if (type < 0)
        return if_absent;
    take_word(parser);
    return (JavaType)type;
}

static void declare_node(Parser *parser, IrLine *line, const char *name) {
    IrGraph *graph = parser->graph;
    IrOp op = take_op(parser);
    if (!graph->all_blocks)
        parser_fail(parser, "a node needs a label before it");
    if (parser->error)
        return;
    IrBlock *block = arrlast(graph->all_blocks);
    IrNode *node = line->node = ir_new_node(graph, op, take_type(parser, default_type(op, *name)), 0, NULL);
    int64_t id = id_in_name(parser, name);
    if (id >= 0)
        node->id = (uint32_t)id;
    node->block = block;
    if (op == IR_PHI)
        arrput(block->phis, node);
    else
        ir_append(block, node);
}

static void declare_assignable(Parser *parser, IrLine *line) {
    const char *name = take_assignment(parser);
    if (*name)
        define(parser, line, name);
    if (*name == '$')
        line->state = ir_new_state(parser->graph, NULL, NULL, 0, 0);
    else
        declare_node(parser, line, name);
}

static void declare(Parser *parser, IrLine *line) {
    const char *first = peek_word(parser);
    for (unsigned kind = 0; kind < COUNT_OF(symbol_syntax); kind++) {
        if (accept_word(parser, symbol_syntax[kind].keyword)) {
            define(parser, line, take_word(parser));
            line->symbol = declare_symbol(parser, kind, line->name);
            return;
        }
    }
    size_t last = strlen(first) - 1;
    if (accept_word(parser, "graph")) {
        line->is_graph = true;
    } else if (isalpha((unsigned char)*first) && first[last] == ':') {
        define(parser, line, parser_copy(parser, first, last));
        line->block = ir_new_block(parser->graph);
    } else {
        declare_assignable(parser, line);
    }
}

/* The graph's method needs no declaration. */
static void parse_graph_line(Parser *parser) {
    IrGraph *graph = parser->graph;
    if (graph->method)
        parser_fail(parser, "a second graph");
    const char *name = take_word(parser);
    graph->method = shget(parser->definitions, name) ? parse_symbol(parser, name, SYMBOL_METHOD)
                                                     : declare_symbol(parser, SYMBOL_METHOD, name);
    while (*peek_word(parser))
        parse_attribute(parser, graph_attributes, graph);
}

static void fill_declaration(Parser *parser, IrLine *line) {
    if (!line->symbol && !line->is_graph)
        return;
    take_word(parser);
    if (line->is_graph) {
        parse_graph_line(parser);
    } else {
        take_word(parser);
        parse_symbol_facts(parser, line->symbol);
    }
}

/* `r5=`, `int12=`, `object=` and the like. Returns what follows, or NULL if the word names no place. */
static const char *parse_place(Parser *parser, const char *word, uint32_t *place) {
    size_t letters = strspn(word, "abcdefghijklmnopqrstuvwxyz"),
           digits = strspn(word + letters, "0123456789");
    for (StatePlace kind = 0; word[letters + digits] == '=' && ir_place_names[kind]; kind++) {
        if (strlen(ir_place_names[kind]) != letters || strncmp(word, ir_place_names[kind], letters) != 0)
            continue;
        int64_t number =
            digits ? parse_integer(parser, parser_copy(parser, word + letters, digits), 0, UINT16_MAX) : 0;
        *place = state_place(kind, (uint32_t)number);
        return word + letters + digits + 1;
    }
    return NULL;
}

/* A place and its value, or a bare value for the register after the last. Returns false if the word is
 * neither. */
static bool parse_register(Parser *parser, IrState *state) {
    uint32_t place = state->count > 0 ? state->registers[state->count - 1] + 1 : 0;
    const char *word = peek_word(parser), *value = parse_place(parser, word, &place);
    if (!value && !is_value_word(word))
        return false;
    take_word(parser);
    state->registers[state->count] = place;
    state->values[state->count++] = parse_value(parser, value ? value : word);
    return true;
}

static void parse_state(Parser *parser, IrState *state) {
    size_t room = 0;
    while (parser->next[room])
        room++;
    state->registers = ARENA_NEW(&parser->graph->arena, uint32_t, room);
    state->values = ARENA_NEW(&parser->graph->arena, IrNode *, room);
    state->method = default_state(parser->graph).method;
    if (!accept_word(parser, "["))
        parser_fail(parser, "expected [");
    while (*peek_word(parser) && *peek_word(parser) != ']') {
        const char *recorded = accept_prefix(parser, "records=");
        if (recorded)
            arrput(state->recorded, parse_value(parser, recorded));
        else if (!parse_register(parser, state))
            parse_attribute(parser, state_attributes, state);
    }
    if (!accept_word(parser, "]"))
        parser_fail(parser, "expected ]");
    for (const IrState *caller = state->caller; caller && !parser->error; caller = caller->caller) {
        if (caller == state)
            parser_fail(parser, "a state would be its own caller");
    }
}

static void parse_node_attributes(Parser *parser, IrNode *node) {
    while (*peek_word(parser) && !strchr("[$-", *peek_word(parser)))
        parse_attribute(parser, node_attributes, node);
}

static size_t index_in_block(const IrNode *node) {
    size_t index = 0;
    while (node->op != IR_PHI && node->block->nodes[index] != node)
        index++;
    return index;
}

/* The defaults depend on an attribute, the field, so the attributes are read before and after them. */
static void parse_attributes_over_defaults(Parser *parser, IrNode *node) {
    char **start = parser->next;
    parse_node_attributes(parser, node);
    if (parser->error)
        return;
    IrNode defaults = default_node(node, index_in_block(node));
    for (const Attribute *attribute = node_attributes; attribute->name; attribute++) {
        if (attribute->kind != ATTRIBUTE_FLAG)
            attribute_set(attribute, node, attribute_get(attribute, &defaults));
    }
    parser->next = start;
    parse_node_attributes(parser, node);
}

static void parse_successor(Parser *parser, IrBlock *from) {
    const char *word = take_word(parser);
    size_t length = strcspn(word, "*");
    IrBlock *to = parse_label(parser, parser_copy(parser, word, length));
    char *end = "";
    float weight = word[length] ? strtof(word + length + 1, &end) : 1;
    if (*end || !(weight > 0))
        parser_fail(parser, "'%s' needs a positive weight", word);
    if (to)
        ir_add_edge(from, to, weight);
}

static void parse_node(Parser *parser, IrNode *node) {
    take_op(parser);
    take_type(parser, TYPE_VOID);
    while (is_value_word(peek_word(parser)))
        ir_add_input(parser->graph, node, parse_value(parser, take_word(parser)));
    parse_attributes_over_defaults(parser, node);
    if (*peek_word(parser) == '$') {
        node->state = parse_state_name(parser, take_word(parser));
    } else if (*peek_word(parser) == '[') {
        node->state = ir_new_state(parser->graph, NULL, NULL, 0, 0);
        parse_state(parser, node->state);
    }
    if (ir_is(node, IR_ENDS) && accept_word(parser, "->")) {
        while (*peek_word(parser))
            parse_successor(parser, node->block);
    }
}

static void expect_end(Parser *parser) {
    if (*peek_word(parser))
        parser_fail(parser, "unexpected '%s'", peek_word(parser));
}

static void fill_assignable(Parser *parser, IrLine *line) {
    if (!line->node && !line->state)
        return;
    take_assignment(parser);
    if (line->node)
        parse_node(parser, line->node);
    else
        parse_state(parser, line->state);
    expect_end(parser);
}

/* Without a list, the predecessors stay in the order of their lines. */
static void parse_predecessors(Parser *parser, IrBlock *block) {
    size_t count = arrlenu(block->predecessors), placed = 0;
    for (; *peek_word(parser); placed++) {
        const char *word = take_word(parser);
        IrBlock *wanted = parse_label(parser, word);
        size_t index = placed;
        while (index < count && block->predecessors[index] != wanted)
            index++;
        if (index >= count) {
            parser_fail(parser, "'%s' does not lead here", word);
            return;
        }
        block->predecessors[index] = block->predecessors[placed];
        block->predecessors[placed] = wanted;
    }
    if (placed < count)
        parser_fail(parser, "the block has %zu predecessors", count);
}

static void check_edges(Parser *parser, IrLine *line) {
    if (line->block) {
        take_word(parser);
        if (accept_word(parser, "<-"))
            parse_predecessors(parser, line->block);
        expect_end(parser);
    }
    const IrNode *node = line->node;
    if (node && node->op == IR_PHI && node->input_count != arrlenu(node->block->predecessors))
        parser_fail(parser, "a phi needs one input for each predecessor");
}

static void check_reached(Parser *parser, IrLine *line) {
    if (line->block && line->block->order >= arrlenu(parser->graph->blocks))
        parser_fail(parser, "'%s' cannot be reached", line->name);
}

static void for_each_line(Parser *parser, void (*visit)(Parser *parser, IrLine *line)) {
    for (ptrdiff_t i = 0; i < arrlen(parser->lines) && !parser->error; i++) {
        parser_start_line(parser, &parser->lines[i]);
        if (*peek_word(parser))
            visit(parser, &parser->lines[i]);
    }
}

char *ir_parse(IrGraph *graph, const char *text, IrLine **lines) {
    *graph = default_graph();
    graph->is_subtype = is_declared_subtype;
    Parser parser = {graph};
    parser_split(&parser, text);
    for_each_line(&parser, reserve_id);
    for_each_line(&parser, declare);
    for_each_line(&parser, fill_declaration);
    if (!graph->method || !graph->all_blocks)
        parser_fail(&parser, "the text needs a graph line and a block");
    for_each_line(&parser, fill_assignable);
    for_each_line(&parser, check_edges);
    if (!parser.error)
        ir_order_blocks(graph);
    for_each_line(&parser, check_reached);
    shfree(parser.definitions);
    *lines = parser.lines;
    return parser.error;
}
