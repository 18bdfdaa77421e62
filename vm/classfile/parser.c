/* Reporting a fault, and finding duplicates. */
#include "vm/classfile/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool parse_fail_as(Parser *parser, ParseErrorKind kind, const char *format, ...) {
    if (parser->failed)
        return false;
    parser->failed = true;
    parser->error->kind = kind;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(parser->error->message, sizeof parser->error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool parse_fail(Parser *parser, const char *format, ...) {
    char fault[sizeof parser->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    return parse_fail_as(parser, PARSE_BAD_FORMAT, "%s in class file %s", fault, parser->class_name);
}

static int compare_keys(const void *left_key, const void *right_key) {
    const UniqueKey *left = left_key, *right = right_key;
    if (left->first != right->first)
        return left->first < right->first ? -1 : 1;
    return (left->second > right->second) - (left->second < right->second);
}

const UniqueKey *sort_and_find_duplicate(UniqueKey *keys, size_t count) {
    if (count < 2)
        return NULL;
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; i++)
        if (compare_keys(&keys[i - 1], &keys[i]) == 0)
            return &keys[i];
    return NULL;
}

bool sorted_keys_contain(const UniqueKey *keys, size_t count, UniqueKey key) {
    return count > 0 && bsearch(&key, keys, count, sizeof *keys, compare_keys);
}
