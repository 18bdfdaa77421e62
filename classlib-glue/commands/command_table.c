#include "classlib-glue/commands/command_table.h"

#include "classlib-glue/commands/arguments.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/options/option_text.h"
#include "vm/support/containers.h"

/* The linker's names for the ends of the section. */
extern const Command first_command[] __asm__("__start_lungo_commands") __attribute__((visibility("hidden")));
extern const Command commands_end[] __asm__("__stop_lungo_commands") __attribute__((visibility("hidden")));

static bool is_offered(const Command *command, CommandSource source) {
    return source == COMMAND_FROM_TOOL || !command->is_local_only;
}

static int compare_names(const void *one, const void *other) {
    return strcmp((*(const Command *const *)one)->name, (*(const Command *const *)other)->name);
}

const Command **commands_offered(CommandSource source) {
    const Command **commands = NULL;
    for (const Command *command = first_command; command < commands_end; command++)
        if (is_offered(command, source))
            arrput(commands, command);
    qsort(commands, arrlenu(commands), sizeof *commands, compare_names);
    return commands;
}

const Command *command_find(Thread *thread, const char *name, CommandSource source) {
    for (const Command *command = first_command; command < commands_end; command++)
        if (text_is(command->name, name) && is_offered(command, source))
            return command;
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Unknown diagnostic command '%s'", name);
    return NULL;
}

size_t command_parameter_count(const Command *command) {
    size_t count = 0;
    while (count < MAX_COMMAND_PARAMETERS && command->parameters[count].name)
        count++;
    return count;
}

void command_run(Thread *thread, const char *const *words, CommandSource source, FILE *out) {
    CommandCall call = {.command = command_find(thread, words[0], source), .out = out};
    if (call.command && command_read_arguments(thread, &call, words + 1))
        call.command->run(thread, &call);
    arrfree(call.other_words);
}

void command_run_line(Thread *thread, const char *line, CommandSource source, FILE *out) {
    SCOPED_TEXT copy = format_text("%s", line);
    const char **words = NULL;
    char *rest = copy, *word;
    WordResult result;
    while ((result = option_text_next_word(&rest, &word)) == WORD_FOUND)
        arrput(words, word);
    if (!words)
        arrput(words, "help");
    arrput(words, NULL);

    if (result == WORD_UNMATCHED_QUOTE)
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Unmatched quote in the diagnostic command");
    else if (strchr(line, '\n'))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "A diagnostic command must be one line");
    else
        command_run(thread, words, source, out);
    arrfree(words);
}
