#include "launcher/arguments.h"

#include "launcher/argfile.h"
#include "launcher/support.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void arguments_add(Arguments *arguments, Argument argument) {
    arrput(arguments->list, argument);
}

bool arguments_add_words(Arguments *arguments, const char *text, const char *setting) {
    char *rest = strdup(text), *word;
    WordResult result;
    while ((result = option_text_next_word(&rest, &word)) == WORD_FOUND)
        arguments_add(arguments, (Argument){word, .may_name_file = true, .setting = setting});
    return result == WORD_NONE_LEFT;
}

void arguments_add_environment(Arguments *arguments) {
    const char *value = getenv(OPTIONS_VARIABLE);
    if (!value)
        return;
    fprintf(stderr, "NOTE: Picked up " OPTIONS_VARIABLE ": %s\n", value);
    if (!arguments_add_words(arguments, value, "environment variable " OPTIONS_VARIABLE))
        fail("Error: Unmatched quote in environment variable " OPTIONS_VARIABLE);
}

static void insert_file(Arguments *arguments, const char *path, const char *setting) {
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
        arguments->list[arguments->next + i] = (Argument){words[i], .setting = setting, .file = path};
    arrfree(words);
    free(text);
}

bool arguments_remain(const Arguments *arguments) {
    return arguments->next < arrlen(arguments->list);
}

static Argument hand_out(Arguments *arguments, Argument argument) {
    trace("argv[%d] = %s", ++arguments->taken_count, argument.text);
    return argument;
}

Argument arguments_take(Arguments *arguments) {
    while (arguments_remain(arguments)) {
        Argument argument = arguments->list[arguments->next++];
        const char *path = text_after(argument.text, "@");
        if (!path || !*path || !argument.may_name_file || arguments->files_disabled)
            return hand_out(arguments, argument);
        if (*path == '@') {
            argument.text = path;
            return hand_out(arguments, argument);
        }
        insert_file(arguments, path, argument.setting);
    }
    return (Argument){0};
}

void arguments_take_rest(Arguments *arguments, const char ***words) {
    while (arguments_remain(arguments))
        arrput(*words, hand_out(arguments, arguments->list[arguments->next++]).text);
}
