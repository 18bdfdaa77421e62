/* Matching the words of a command with its parameters. */
#pragma once

#include "classlib-glue/commands/command.h"

/* Fills in the call's values, which point into the words. Fails with IllegalArgumentException pending. */
MUST_CHECK bool command_read_arguments(Thread *thread, CommandCall *call, const char *const *words);
