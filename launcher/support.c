#define STB_DS_IMPLEMENTATION
#include "launcher/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        fail("Error: out of memory");
    return text;
}

char *words_join(const char *const *words, char separator) {
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    for (ptrdiff_t i = 0; i < arrlen(words); i++) {
        if (i > 0)
            fputc(separator, stream);
        fputs(words[i], stream);
    }
    fclose(stream);
    return text;
}

static void print_line(FILE *stream, const char *format, va_list arguments) {
    vfprintf(stream, format, arguments);
    fputc('\n', stream);
    fflush(stream);
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, format, arguments);
    va_end(arguments);
    exit(1);
}

bool is_tracing(void) {
    return getenv("_JAVA_LAUNCHER_DEBUG") != NULL;
}

void trace(const char *format, ...) {
    if (!is_tracing())
        return;
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, format, arguments);
    va_end(arguments);
}
