#include "classlib-glue/commands/arguments.h"

#include "classlib-glue/commands/command_table.h"
#include "vm/object/exception.h"
#include "vm/options/option_text.h"
#include "vm/support/containers.h"

#include <ctype.h>
#include <errno.h>
#include <strings.h>

static bool is_boolean(const CommandParameter *parameter) {
    return text_is(parameter->type, "BOOLEAN");
}

static bool is_integer(const char *text) {
    char *end;
    errno = 0;
    strtoll(text, &end, 10);
    return end != text && !*end && !errno;
}

static bool fits_type(const CommandParameter *parameter, const char *value) {
    if (is_boolean(parameter))
        return strcasecmp(value, "true") == 0 || strcasecmp(value, "false") == 0;
    return !text_is(parameter->type, "INT") || is_integer(value);
}

/* The value that the word gives the parameter by its name, or NULL if it does not name it. */
static const char *named_value(const CommandParameter *parameter, const char *word) {
    const char *rest = text_after(word, parameter->name);
    if (rest && *rest == '=')
        return rest + 1;
    if (!rest || *rest || parameter->is_positional)
        return NULL;
    return is_boolean(parameter) ? "true" : "";
}

static bool store_value(Thread *thread, CommandCall *call, size_t index, const char *value) {
    const CommandParameter *parameter = &call->command->parameters[index];
    if (call->values[index])
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "The argument '%s' is given twice", parameter->name);
    else if (!fits_type(parameter, value))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "The argument '%s' is of type %s, and cannot be '%s'",
                  parameter->name, parameter->type, value);
    else
        call->values[index] = value;
    return call->values[index] == value;
}

static bool read_word(Thread *thread, CommandCall *call, const char *word) {
    const Command *command = call->command;
    size_t count = command_parameter_count(command);
    for (size_t i = 0; i < count; i++) {
        const char *value = named_value(&command->parameters[i], word);
        if (value)
            return store_value(thread, call, i, value);
    }
    /* A mistyped option must not be taken for the name of a file. */
    bool looks_like_option = word[0] == '-' && isalpha((unsigned char)word[1]);
    for (size_t i = 0; i < count && !looks_like_option; i++)
        if (command->parameters[i].is_positional && !call->values[i])
            return store_value(thread, call, i, word);

    if (command->takes_other_words)
        arrput(call->other_words, word);
    else
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Unknown argument '%s' in diagnostic command.", word);
    return command->takes_other_words;
}

bool command_read_arguments(Thread *thread, CommandCall *call, const char *const *words) {
    for (; *words; words++)
        if (!read_word(thread, call, *words))
            return false;
    for (size_t i = 0; i < command_parameter_count(call->command); i++) {
        const CommandParameter *parameter = &call->command->parameters[i];
        if (parameter->is_required && !call->values[i]) {
            throw_new(thread, EXC_ILLEGAL_ARGUMENT, "The argument '%s' is mandatory.", parameter->name);
            return false;
        }
    }
    return true;
}

const char *command_text(const CommandCall *call, const char *name) {
    const Command *command = call->command;
    for (size_t i = 0; i < command_parameter_count(command); i++)
        if (text_is(command->parameters[i].name, name))
            return call->values[i] ?: command->parameters[i].default_value;
    fatal("%s has no parameter named %s", command->name, name);
}

int64_t command_number(const CommandCall *call, const char *name) {
    return strtoll(command_text(call, name) ?: "0", NULL, 10);
}

bool command_flag(const CommandCall *call, const char *name) {
    return strcasecmp(command_text(call, name) ?: "false", "true") == 0;
}
