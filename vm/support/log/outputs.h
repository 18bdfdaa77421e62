/* Where the log goes: standard output, standard error and any number of files, each with its own levels and
 * decorators. At first, standard output takes all warnings. */
#pragma once

#include "vm/support/log/decorators.h"
#include "vm/support/log/log_file.h"
#include "vm/support/log/selections.h"

typedef struct OutputChange {
    const char *name; /* "stdout", "stderr", "file=NAME", or "#N" for the Nth in the list. */
    Selections selections;
    const Decorators *decorators; /* NULL keeps them. */
    Rotation rotation;            /* Only for a file that is not open yet. */
} OutputChange;

/* Returns NULL, or an error that is released with free(). A file that is left with no topic is closed. */
MUST_CHECK char *log_outputs_change(const OutputChange *change);

void log_outputs_disable(void);
void log_outputs_rotate(void);

/* Prints a line for each. */
void log_outputs_list(FILE *out);

/* Whether standard output takes the topic's ordinary messages. */
bool log_is_on_stdout(LogTopic topic);
