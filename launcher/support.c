#define STB_DS_IMPLEMENTATION
#include "launcher/support.h"

#include <errno.h>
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

const char *text_after(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool text_is(const char *text, const char *other) {
    return strcmp(text, other) == 0;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && text_is(text + length - suffix_length, suffix);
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

char *file_read_text(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char *buffer = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&buffer, &capacity, '\0', file);
    int error = ferror(file) ? errno : 0;
    fclose(file);
    if (length > 0 && buffer[length - 1] == '\0')
        error = EILSEQ;

    char *text = NULL;
    if (!error)
        text = strdup(length > 0 ? text_after(buffer, "\xef\xbb\xbf") ?: buffer : "");
    free(buffer);
    errno = error;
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
