#include "vm/support/log/settings.h"

#include "vm/options/option_text.h"
#include "vm/support/fatal.h"
#include "vm/support/log/outputs.h"

#include <stdlib.h>
#include <string.h>

/* Gives a file's name the one form "file=NAME", without quotes. Both results are released with free(). */
static char *parse_output(const char *text, char **name) {
    if (!*text || *text == '#' || text_is(text, "stdout") || text_is(text, "stderr")) {
        *name = strdup(*text ? text : "stdout");
        return NULL;
    }
    size_t type_length = strcspn(text, "=\"");
    if (text[type_length] == '=' && !text_after(text, "file="))
        return format_text("Unsupported log output type: %s", text);
    const char *path = text_after(text, "file=") ?: text;
    const char *opening = strchr(path, '"'), *closing = opening ? strchr(opening + 1, '"') : NULL;
    if (opening && !closing)
        return format_text("Output name has opening quote but is missing a terminating quote.");
    if (opening && (opening != path || closing[1]))
        return format_text("Output name can not be partially quoted. Either surround the whole name with "
                           "quotation marks, or do not use quotation marks at all.");
    *name = opening ? format_text("file=%.*s", (int)(closing - opening - 1), opening + 1)
                    : format_text("file=%s", path);
    return NULL;
}

char *log_configure(LogSettings settings) {
    Decorators decorators;
    OutputChange change = {.decorators = &decorators};
    char *name = NULL;
    char *error = selections_parse(settings.selections ?: "", &change.selections)
                      ?: decorators_parse(settings.decorators ?: "", &decorators)
                      ?: rotation_parse(settings.options ?: "", &change.rotation)
                      ?: parse_output(settings.output ?: "", &name);
    change.name = name;
    if (!error)
        error = log_outputs_change(&change);
    free(name);
    return error;
}

/* As strsep, but a colon between quotes does not count. The quotes come in pairs. */
static char *next_part(char **rest) {
    char *part = *rest, *at = part;
    while (at && *(at += strcspn(at, ":\"")) == '"')
        at = strchr(at + 1, '"') + 1;
    *rest = at && *at ? at + 1 : NULL;
    if (at)
        *at = '\0';
    return part;
}

char *log_configure_text(const char *text) {
    bool is_quote_open = false;
    for (const char *at = text; *at; at++)
        is_quote_open ^= *at == '"';
    if (is_quote_open)
        return format_text("Missing terminating quote in -Xlog option '%s'", text);

    char *copy = strdup(text), *rest = copy;
    LogSettings settings;
    settings.selections = next_part(&rest);
    settings.output = next_part(&rest);
    settings.decorators = next_part(&rest);
    settings.options = next_part(&rest);
    char *error = log_configure(settings);
    if (!error && rest)
        log_at(TOPIC_LOGGING, LEVEL_WARNING, "Ignoring excess -Xlog options: \"%s\"", rest);
    free(copy);
    return error;
}

void log_to_stdout(const char *selections) {
    OutputChange change = {"stdout"};
    char *error = selections_parse(selections, &change.selections) ?: log_outputs_change(&change);
    if (error)
        fatal("%s", error);
}

void log_print_choices(FILE *out) {
    fputs("Available log levels:\n ", out);
    for (LogLevel level = LEVEL_OFF; level < LEVEL_COUNT; level++)
        fprintf(out, " %s", level_names[level]);
    fputs("\n\nAvailable log decorators, or none:\n", out);
    decorators_print_all(out);
    fputs(
        "\nAvailable log tags, by what they select. HotSpot's other tags are accepted, and select nothing:\n",
        out);
#define AS_LINE(id, tags, help) fprintf(out, "  %-16s %s\n", tags, help);
    LOG_TOPICS(AS_LINE)
    fputc('\n', out);
}
