/* Splitting the text into lines and words. Commas count as spaces. */
#include "compiler/ir/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define SPACES " \t\r,"

char *parser_copy(Parser *parser, const char *text, size_t length) {
    return memcpy(arena_alloc(&parser->graph->arena, length + 1), text, length);
}

/* A class's name may hold [ and ;, so those are special only at the start of a word. */
static IrLine split_line(Parser *parser, const char *at, unsigned number) {
    IrLine line = {number, ARENA_NEW(&parser->graph->arena, char *, strlen(at) + 1)};
    size_t count = 0;
    for (at += strspn(at, SPACES); *at && *at != ';'; at += strspn(at, SPACES)) {
        size_t length = *at == '[' || *at == ']' ? 1 : strcspn(at, SPACES "]");
        line.words[count++] = parser_copy(parser, at, length);
        at += length;
    }
    line.comment = *at ? at + 1 : NULL;
    return line;
}

void parser_split(Parser *parser, const char *text) {
    char *rest = parser_copy(parser, text, strlen(text));
    for (unsigned number = 1; rest; number++)
        arrput(parser->lines, split_line(parser, strsep(&rest, "\n"), number));
}

void parser_fail(Parser *parser, const char *format, ...) {
    if (parser->error)
        return;
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    parser->error = format_text("line %u: %s", parser->line->number, reason);
}

void parser_start_line(Parser *parser, const IrLine *line) {
    parser->line = line;
    parser->next = line->words;
}

const char *peek_word(const Parser *parser) {
    return *parser->next && !parser->error ? *parser->next : "";
}

const char *take_word(Parser *parser) {
    const char *word = peek_word(parser);
    parser->next += *word != '\0';
    return word;
}

bool accept_word(Parser *parser, const char *word) {
    return strcmp(peek_word(parser), word) == 0 && take_word(parser);
}

const char *accept_prefix(Parser *parser, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(peek_word(parser), prefix, length) == 0 ? take_word(parser) + length : NULL;
}

int choice_index(const char *const *choices, const char *word) {
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], word) == 0)
            return i;
    }
    return -1;
}
