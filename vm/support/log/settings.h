/* Directing the log, in the words of -Xlog:SELECTIONS:OUTPUT:DECORATORS:OPTIONS. */
#pragma once

#include "vm/support/basics.h"

#include <stdio.h>

/* A part that is NULL or empty has its default. */
typedef struct LogSettings {
    const char *selections, *output, *decorators, *options;
} LogSettings;

/* Each returns NULL, or an error that is released with free(); then nothing has changed.
 * The second takes the four parts with colons between them. */
MUST_CHECK char *log_configure(LogSettings settings);
MUST_CHECK char *log_configure_text(const char *text);

/* Changes what standard output takes, and keeps its decorators. The selections must be valid. */
void log_to_stdout(const char *selections);

/* Prints the levels, decorators and topics that there are. */
void log_print_choices(FILE *out);
