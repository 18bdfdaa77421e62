#include "launcher/arguments.h"

#include "launcher/argfile.h"
#include "launcher/support.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void arguments_add(Arguments *arguments, Argument argument) {
    arrput(arguments->list, argument);
}

bool arguments_add_words(Arguments *arguments, const char *text, bool from_environment) {
    char *rest = strdup(text), *word;
    WordResult result;
    while ((result = option_text_next_word(&rest, &word)) == WORD_FOUND)
        arguments_add(arguments,
                      (Argument){word, .may_name_file = true, .from_environment = from_environment});
    return result == WORD_NONE_LEFT;
}

void arguments_add_environment(Arguments *arguments) {
    const char *value = getenv(OPTIONS_VARIABLE);
    if (!value)
        return;
    fprintf(stderr, "NOTE: Picked up " OPTIONS_VARIABLE ": %s\n", value);
    if (!arguments_add_words(arguments, value, true))
        fail("Error: Unmatched quote in environment variable " OPTIONS_VARIABLE);
}

static void insert_file(Arguments *arguments, const char *path, bool from_environment) {
    char *text = file_read_text(path);
    if (!text && errno == EILSEQ)
        fail("Error: `%s' holds zero bytes; save it as UTF-8, not UTF-16", path);
    if (!text)
        fail("Error: could not open `%s': %m", path);
    char **words = argfile_parse(text);
    trace("Read %td words from %s", arrlen(words), path);
    size_t count = arrlenu(words);
    arrinsn(arguments->list, arguments->next, count);
    for (size_t i = 0; i < count; i++)
        arguments->list[arguments->next + i] = (Argument){words[i], .from_environment = from_environment};
    arrfree(words);
    free(text);
}

Argument arguments_take(Arguments *arguments) {
    while (arguments->next < arrlen(arguments->list)) {
        Argument argument = arguments->list[arguments->next++];
        const char *path = text_after(argument.text, "@");
        if (!path || !*path || !argument.may_name_file || arguments->files_disabled)
            return argument;
        if (*path == '@') {
            argument.text = path;
            return argument;
        }
        insert_file(arguments, path, argument.from_environment);
    }
    return (Argument){0};
}

void arguments_take_rest(Arguments *arguments, const char ***words) {
    while (arguments->next < arrlen(arguments->list))
        arrput(*words, arguments->list[arguments->next++].text);
}
