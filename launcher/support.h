/* Text, lists and messages for the launcher. A list of words is an stb_ds array of strings. */
#pragma once

#include <stb/stb_ds.h>
#include <stdbool.h>

#define PRINTF_FORMAT __attribute__((format(printf, 1, 2)))

/* Released with free(). */
char *text_format(const char *format, ...) PRINTF_FORMAT;

/* What follows `prefix` in `text`, or NULL if the text starts otherwise. */
const char *text_after(const char *text, const char *prefix);

bool text_is(const char *text, const char *other);
bool text_ends_with(const char *text, const char *suffix);

/* Released with free(). */
char *words_join(const char *const *words, char separator);

/* A text file without its byte order mark, released with free(). NULL, with errno set, if it cannot be read;
 * EILSEQ means that it holds a zero byte, as UTF-16 does. */
char *file_read_text(const char *path);

/* Prints a line to standard error and exits with status 1. */
_Noreturn void fail(const char *format, ...) PRINTF_FORMAT;

/* Whether _JAVA_LAUNCHER_DEBUG is set. If it is, trace prints a line to standard output. */
bool is_tracing(void);
void trace(const char *format, ...) PRINTF_FORMAT;
