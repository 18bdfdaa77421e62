/* What the parser's files share. The first error is kept, and from then on every line seems to have ended.
 * Functions that fail return NULL or zero. */
#pragma once

#include "compiler/ir/attributes.h"
#include "compiler/ir/parse.h"

typedef struct Parser {
    IrGraph *graph;
    IrLine *lines;
    const IrLine *line;
    char **next; /* Among its words. */
    struct {
        const char *key;
        IrLine *value;
    } *definitions;
    char *error;
} Parser;

/* parse_words.c */
void parser_split(Parser *parser, const char *text);
void parser_fail(Parser *parser, const char *format, ...) PRINTF_LIKE(2, 3);
void parser_start_line(Parser *parser, const IrLine *line);
char *parser_copy(Parser *parser, const char *text, size_t length);

/* These give "" at the end of the line. */
const char *peek_word(const Parser *parser);
const char *take_word(Parser *parser);
bool accept_word(Parser *parser, const char *word);

/* Takes a word that starts with `prefix`, and returns the rest of it. */
const char *accept_prefix(Parser *parser, const char *prefix);

/* The index of the word in a list that ends with NULL, or -1. */
int choice_index(const char *const *choices, const char *word);

/* parse_operands.c */
bool is_value_word(const char *word);
IrNode *parse_value(Parser *parser, const char *word);
IrSymbol *parse_symbol(Parser *parser, const char *word, unsigned kind);
IrBlock *parse_label(Parser *parser, const char *word);
IrState *parse_state_name(Parser *parser, const char *word);
int64_t parse_integer(Parser *parser, const char *text, int64_t lowest, int64_t highest);
void parse_attribute(Parser *parser, const Attribute *table, void *record);

/* parse_symbols.c */
IrSymbol *declare_symbol(Parser *parser, unsigned kind, const char *name);
void parse_symbol_facts(Parser *parser, IrSymbol *symbol);
bool is_declared_subtype(const IrSymbol *class, const IrSymbol *target);
