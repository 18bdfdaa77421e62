/* The command that describes the others. */
#include "classlib-glue/commands/command_table.h"
#include "vm/support/containers.h"

static void print_parameters(const Command *command, bool positional, const char *heading, FILE *out) {
    for (size_t i = 0; i < command_parameter_count(command); i++) {
        const CommandParameter *parameter = &command->parameters[i];
        if (parameter->is_positional != positional)
            continue;
        fprintf(out, "%s\t%s : %s%s (%s, %s)\n", heading, parameter->name,
                parameter->is_required ? "" : "[optional] ", parameter->help, parameter->type,
                parameter->default_value ?: "no default value");
        heading = "";
    }
}

static void print_syntax(const Command *command, FILE *out) {
    size_t count = command_parameter_count(command);
    bool has_options = command->takes_other_words;
    for (size_t i = 0; i < count; i++)
        has_options |= !command->parameters[i].is_positional;
    fprintf(out, "Syntax: %s%s", command->name, has_options ? " [options]" : "");
    for (size_t i = 0; i < count; i++) {
        const CommandParameter *parameter = &command->parameters[i];
        if (parameter->is_positional)
            fprintf(out, parameter->is_required ? " <%s>" : " [<%s>]", parameter->name);
    }
    fputc('\n', out);
}

static void describe_command(const Command *command, FILE *out) {
    fprintf(out, "%s\n%s\n\nImpact: %s\n\n", command->name, command->help, command->impact);
    print_syntax(command, out);
    print_parameters(command, true, "\nArguments:\n", out);
    print_parameters(command, false, "\nOptions, each as NAME=VALUE or as NAME alone for true:\n", out);
}

static void list_commands(bool with_help, FILE *out) {
    const Command **commands = commands_offered(COMMAND_FROM_TOOL);
    fputs("The following commands are available:\n", out);
    for (ptrdiff_t i = 0; i < arrlen(commands); i++) {
        fprintf(out, "%s\n", commands[i]->name);
        if (with_help)
            fprintf(out, "\t%s\n\n", commands[i]->help);
    }
    fputs("\nFor more information about a specific command use 'help <command>'.\n", out);
    arrfree(commands);
}

COMMAND(help, .name = "help", .help = "List the commands, or describe one.", .impact = "Low",
        .parameters = {{"command name", "The command to describe", "STRING", .is_positional = true},
                       {"-all", "Say what each command does", "BOOLEAN", "false"}},
        .only_reads = true) {
    const char *name = command_text(call, "command name");
    const Command *command = name ? command_find(thread, name, COMMAND_FROM_TOOL) : NULL;
    if (command)
        describe_command(command, call->out);
    else if (!name)
        list_commands(command_flag(call, "-all"), call->out);
}
