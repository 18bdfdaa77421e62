/* Text, lists and messages for the launcher. A list of words is an stb_ds array of strings. */
#pragma once

#include "vm/options/option_text.h"

#include <stb/stb_ds.h>
#include <stdbool.h>

#define PRINTF_FORMAT __attribute__((format(printf, 1, 2)))

/* Released with free(). */
char *text_format(const char *format, ...) PRINTF_FORMAT;

/* Released with free(). */
char *words_join(const char *const *words, char separator);

/* Prints a line to standard error and exits with status 1. */
_Noreturn void fail(const char *format, ...) PRINTF_FORMAT;

/* Whether _JAVA_LAUNCHER_DEBUG is set. If it is, trace prints a line to standard output. */
bool is_tracing(void);
void trace(const char *format, ...) PRINTF_FORMAT;
