/* The words of the command line, read from left to right. An @argfile is replaced by its words only when
 * the reader comes to it, so those after the main class reach the program as they were typed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define OPTIONS_VARIABLE "JDK_JAVA_OPTIONS"

typedef struct Argument {
    const char *text;
    bool may_name_file;
    /* NULL for a word of the command itself. Otherwise it is from a place that may hold options but not name
     * the program, and this is how errors call that place. */
    const char *setting;
    const char *file; /* The argfile that held it, if any. */
} Argument;

typedef struct Arguments {
    Argument *list; /* An stb_ds array. */
    ptrdiff_t next;
    int taken_count;
    bool files_disabled;
} Arguments;

void arguments_add(Arguments *arguments, Argument argument);

/* Splits the text at white space outside quotes. Returns false if a quote is left open. */
bool arguments_add_words(Arguments *arguments, const char *text, const char *setting);

/* Adds the words of JDK_JAVA_OPTIONS, and says so. */
void arguments_add_environment(Arguments *arguments);

bool arguments_remain(const Arguments *arguments);

/* The text is NULL at the end. */
Argument arguments_take(Arguments *arguments);

/* Appends the words that are left, unexpanded, to an stb_ds array. */
void arguments_take_rest(Arguments *arguments, const char ***words);
