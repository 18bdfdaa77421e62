/* Fatal errors, and the C allocations whose failure is one. */
#include "vm/support/fatal.h"

#include "vm/support/embedder.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_MESSAGE_SIZE = 2048 };

void (*fatal_hook)(const char *message);

void fatal(const char *format, ...) {
    char message[MAX_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (fatal_hook)
        fatal_hook(message);
    fflush(stdout);
    fprintf(vm_stderr(), "Fatal error in the Lungo VM: %s\n", message);
    vm_abort();
}

void fatal_at_start(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("Error occurred during initialization of VM\n", vm_stderr());
    vfprintf(vm_stderr(), format, arguments);
    fputc('\n', vm_stderr());
    va_end(arguments);
    vm_give_up(EXIT_FAILURE);
}

void *checked_calloc(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block)
        fatal("out of native memory for %zu items of %zu bytes", count, size);
    return block;
}

void *checked_realloc(void *block, size_t size) {
    block = realloc(block, size);
    if (!block && size > 0)
        fatal("out of native memory for %zu bytes", size);
    return block;
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        fatal("out of native memory for the text \"%s\"", format);
    return text;
}

FILE *checked_memstream(char **text, size_t *length) {
    FILE *stream = open_memstream(text, length);
    if (!stream)
        fatal("out of native memory for a text");
    return stream;
}
