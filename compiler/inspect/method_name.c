#include "compiler/inspect/method_name.h"

#include <string.h>

enum { MAX_NAME_LENGTH = 160 }; /* In a file's name, which may have 255 bytes in all. */

static char *join(const char *class_name, const char *method_name) {
    char *name = format_text("%s::%s", class_name, method_name);
    for (char *slash = name; (slash = strchr(slash, '/'));)
        *slash = '.';
    return name;
}

char *method_display_name(const Method *method) {
    MethodFacts facts = query_method(method);
    return join(query_class(facts.holder).name, facts.name);
}

char *symbol_display_name(const IrSymbol *method) {
    return join(method->method.holder->name, method->method.facts.name);
}

char *method_file_name(const char *name) {
    size_t length = strlen(name);
    char *part = format_text("%s", name + (length > MAX_NAME_LENGTH ? length - MAX_NAME_LENGTH : 0));
    char *colons = strstr(part, "::");
    if (colons) {
        *colons = '.';
        memmove(colons + 1, colons + 2, strlen(colons + 1));
    }
    for (char *at = part; *at; at++) {
        if (!strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.", *at))
            *at = '_';
    }
    return part;
}
