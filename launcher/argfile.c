#include "launcher/argfile.h"

#include "launcher/support.h"

#include <stdlib.h>

static const char spaces[] = " \t\f\r\n";

static bool ends_line(char character) {
    return character == '\n' || character == '\r' || character == '\0';
}

static char unescaped(char character) {
    switch (character) {
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'f': return '\f';
    default: return character;
    }
}

/* `at` is at the opening quote. Returns where the quoted part ends. */
static const char *read_quoted(const char *at, char **word) {
    char quote = *at++;
    while (!ends_line(*at)) {
        char character = *at++;
        if (character == quote)
            break;
        if (character != '\\')
            arrput(*word, character);
        else if (ends_line(*at))
            at += strspn(at, spaces);
        else
            arrput(*word, unescaped(*at++));
    }
    return at;
}

char **argfile_parse(const char *text) {
    char **words = NULL;
    char *word = NULL;
    for (const char *at = text; *(at += strspn(at, spaces));) {
        while (*at && *at != '#' && !strchr(spaces, *at)) {
            if (*at == '"' || *at == '\'')
                at = read_quoted(at, &word);
            else
                arrput(word, *at++);
        }
        /* As with the stock launcher, a comment takes with it the word that it touches. */
        if (*at == '#') {
            at += strcspn(at, "\r\n");
        } else {
            arrput(word, '\0');
            arrput(words, strdup(word));
        }
        arrfree(word);
    }
    return words;
}
