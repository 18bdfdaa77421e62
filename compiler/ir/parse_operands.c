/* Single words: names, constants and attributes. */
#include "compiler/ir/parser.h"
#include "vm/support/prefix.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

static const char *const truths[] = {"false", "true", NULL};

/* An empty line, if there is none. */
static const IrLine *definition_of(Parser *parser, const char *name) {
    static const IrLine none;
    const IrLine *line = shget(parser->definitions, name);
    if (!line)
        parser_fail(parser, "'%s' is not defined", name);
    return line ? line : &none;
}

IrSymbol *parse_symbol(Parser *parser, const char *word, unsigned kind) {
    IrSymbol *symbol = definition_of(parser, word)->symbol;
    if (symbol && symbol->kind == kind)
        return symbol;
    parser_fail(parser, "'%s' is no %s", word, symbol_syntax[kind].keyword);
    return NULL;
}

IrBlock *parse_label(Parser *parser, const char *word) {
    IrBlock *block = definition_of(parser, word)->block;
    if (!block)
        parser_fail(parser, "'%s' is no block", word);
    return block;
}

IrState *parse_state_name(Parser *parser, const char *word) {
    IrState *state = definition_of(parser, word)->state;
    if (!state)
        parser_fail(parser, "'%s' is no state", word);
    return state;
}

int64_t parse_integer(Parser *parser, const char *text, int64_t lowest, int64_t highest) {
    char *end;
    errno = 0;
    int64_t value = strtoll(text, &end, 0);
    if (end == text || *end)
        parser_fail(parser, "'%s' is no integer", text);
    else if (errno || value < lowest || value > highest)
        parser_fail(parser, "%s is out of range", text);
    return parser->error ? 0 : value;
}

static IrNode *parse_floating(Parser *parser, JavaType type, const char *text, bool gives_bits) {
    Value value = {0};
    char *end;
    if (gives_bits)
        value.bits = strtoull(text, &end, 16);
    else if (type == TYPE_FLOAT)
        value.f = strtof(text, &end);
    else
        value.d = strtod(text, &end);
    if (end == text || *end)
        parser_fail(parser, "'%s' is no %s", text, ir_type_names[type]);
    return ir_constant(parser->graph, type, (int64_t)value.bits);
}

static IrNode *parse_number(Parser *parser, const char *word) {
    const char *colon = strchr(word, ':');
    if (colon && (starts_with(word, "float:") || starts_with(word, "double:")))
        return parse_floating(parser, *word == 'f' ? TYPE_FLOAT : TYPE_DOUBLE, colon + 1, true);
    size_t last = strlen(word) - 1;
    const char *digits = parser_copy(parser, word, last);
    if (word[last] == 'L')
        return ir_constant(parser->graph, TYPE_LONG, parse_integer(parser, digits, INT64_MIN, INT64_MAX));
    if ((word[last] == 'F' || word[last] == 'D') && !strchr(word, 'x'))
        return parse_floating(parser, word[last] == 'F' ? TYPE_FLOAT : TYPE_DOUBLE, digits, false);
    return ir_int(parser->graph, (int32_t)parse_integer(parser, word, INT32_MIN, INT32_MAX));
}

/* An attribute has an equals sign, or is a flag, in lower case. */
bool is_value_word(const char *word) {
    if (*word == '%' || *word == '@' || strcmp(word, "null") == 0 || choice_index(truths, word) >= 0)
        return true;
    return !strchr(word, '=') && *word != '$' &&
           (isdigit((unsigned char)word[*word == '-']) || strpbrk(word, ":FD"));
}

IrNode *parse_value(Parser *parser, const char *word) {
    if (!is_value_word(word)) {
        parser_fail(parser, "'%s' is no value", word);
        return NULL;
    }
    if (*word == '%' || *word == '@') {
        const IrLine *line = definition_of(parser, word);
        return line->symbol ? ir_symbol_node(parser->graph, line->symbol) : line->node;
    }
    if (strcmp(word, "null") == 0)
        return ir_null(parser->graph);
    int truth = choice_index(truths, word);
    return truth >= 0 ? ir_constant(parser->graph, TYPE_BOOLEAN, truth) : parse_number(parser, word);
}

static int64_t parse_attribute_value(Parser *parser, const Attribute *attribute, const char *text) {
    switch (attribute->kind) {
    case ATTRIBUTE_FLAG: return true;
    case ATTRIBUTE_NUMBER: return parse_integer(parser, text, INT64_MIN, INT64_MAX);
    case ATTRIBUTE_TEXT: return (int64_t)text;
    case ATTRIBUTE_SYMBOL: return (int64_t)parse_symbol(parser, text, attribute->symbol_kind);
    case ATTRIBUTE_STATE: return (int64_t)parse_state_name(parser, text);
    case ATTRIBUTE_CHOICE: break;
    }
    int index = choice_index(attribute->choices, text);
    if (index < 0)
        parser_fail(parser, "%s cannot be '%s'", attribute->name, text);
    return index < 0 ? 0 : index;
}

void parse_attribute(Parser *parser, const Attribute *table, void *record) {
    const char *word = take_word(parser);
    size_t length = strcspn(word, "=");
    const Attribute *attribute = attribute_named(table, record, parser_copy(parser, word, length));
    bool has_value = word[length];
    if (!attribute) {
        parser_fail(parser, "unexpected '%s'", word);
    } else if (has_value == (attribute->kind == ATTRIBUTE_FLAG)) {
        parser_fail(parser, "%s %s value", attribute->name, has_value ? "takes no" : "needs a");
    } else {
        int64_t value = parse_attribute_value(parser, attribute, word + length + has_value);
        attribute_set(attribute, record, value);
        if (attribute_get(attribute, record) != value)
            parser_fail(parser, "%s is out of range", word);
    }
}
