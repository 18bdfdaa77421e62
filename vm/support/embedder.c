#include "vm/support/embedder.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int (*print_hook)(FILE *stream, const char *format, va_list arguments);
static void (*exit_hook)(int status);
static void (*abort_hook)(void);

/* Unbuffered streams that pass what they are given to print_hook. */
static FILE *hooked_stdout, *hooked_stderr;

static void print_through_hook(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_hook(stream, format, arguments);
    va_end(arguments);
}

static ssize_t write_through_hook(void *stream, const char *bytes, size_t count) {
    print_through_hook(stream, "%.*s", (int)count, bytes);
    return (ssize_t)count;
}

static FILE *open_hooked(FILE *stream) {
    FILE *hooked = fopencookie(stream, "w", (cookie_io_functions_t){.write = write_through_hook});
    if (hooked)
        setvbuf(hooked, NULL, _IONBF, 0);
    return hooked;
}

static void set_print_hook(void *function) {
    print_hook = function;
    if (function && !hooked_stdout) {
        hooked_stdout = open_hooked(stdout);
        hooked_stderr = open_hooked(stderr);
    }
}

bool embedder_set_hook(const char *name, void *function) {
    if (strcmp(name, "vfprintf") == 0)
        set_print_hook(function);
    else if (strcmp(name, "exit") == 0)
        exit_hook = function;
    else if (strcmp(name, "abort") == 0)
        abort_hook = function;
    else
        return false;
    return true;
}

FILE *vm_stdout(void) {
    return print_hook && hooked_stdout ? hooked_stdout : stdout;
}

FILE *vm_stderr(void) {
    return print_hook && hooked_stderr ? hooked_stderr : stderr;
}

void vm_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("Lungo warning: ", vm_stderr());
    vfprintf(vm_stderr(), format, arguments);
    fputc('\n', vm_stderr());
    va_end(arguments);
}

void vm_exit(int status) {
    if (exit_hook)
        exit_hook(status);
    exit(status);
}

void vm_announce_failure(void) {
    void (*hook)(void) = abort_hook;
    abort_hook = NULL;
    if (hook)
        hook();
    fflush(stdout);
}

void vm_give_up(int status) {
    vm_announce_failure();
    _exit(status);
}

void vm_abort(void) {
    vm_announce_failure();
    abort();
}
