/* Ending the process when the VM itself cannot go on. Never for a fault of the Java program. */
#pragma once

#include "vm/support/basics.h"

#include <stdio.h>

/* A broken invariant: prints the message and aborts. */
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1, 2);

/* If set, `fatal` first calls it with the message. It need not return. */
extern void (*fatal_hook)(const char *message);

/* A start-up failure that the user can mend: prints the message and exits with status 1. */
_Noreturn void fatal_at_start(const char *format, ...) PRINTF_LIKE(1, 2);

/* Zeroed C memory, released with free(). Running out is fatal. */
void *checked_calloc(size_t count, size_t size);
void *checked_realloc(void *block, size_t size);

/* A formatted string, released with free(). */
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2);

/* As open_memstream. */
FILE *checked_memstream(char **text, size_t *length);
