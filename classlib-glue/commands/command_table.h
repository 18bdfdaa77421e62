/* Finding and running diagnostic commands. A function that takes the thread fails with an exception pending.
 */
#pragma once

#include "classlib-glue/commands/command.h"

/* JMX is not offered the commands that are only local. */
typedef enum CommandSource { COMMAND_FROM_TOOL, COMMAND_FROM_BEAN } CommandSource;

/* Sorted by name, in an stb_ds array. */
const Command **commands_offered(CommandSource source);
MUST_CHECK const Command *command_find(Thread *thread, const char *name, CommandSource source);
size_t command_parameter_count(const Command *command);

/* The first word names the command, and a NULL follows the last. */
void command_run(Thread *thread, const char *const *words, CommandSource source, FILE *out);

/* White space separates the words, except between quotes. */
void command_run_line(Thread *thread, const char *line, CommandSource source, FILE *out);
