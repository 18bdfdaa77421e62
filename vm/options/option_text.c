#include "vm/options/option_text.h"

#include "vm/support/byte_order_mark.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\n\v\f\r";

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

bool text_lists(const char *list, char separator, const char *word) {
    for (const char *end;; list = end + 1) {
        end = strchrnul(list, separator);
        if (text_after(list, word) == end)
            return true;
        if (!*end)
            return false;
    }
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
        text = strdup(length > 0 ? buffer + byte_order_mark_length(buffer) : "");
    free(buffer);
    errno = error;
    return text;
}

WordResult option_text_next_word(char **rest, char **word) {
    char *from = *rest + strspn(*rest, spaces);
    if (!*from)
        return WORD_NONE_LEFT;
    char *to = *word = from;
    char quote = 0;
    for (; *from && (quote || !strchr(spaces, *from)); from++) {
        if (*from == quote)
            quote = 0;
        else if (!quote && (*from == '"' || *from == '\''))
            quote = *from;
        else
            *to++ = *from;
    }
    *rest = *from ? from + 1 : from;
    *to = '\0';
    return quote ? WORD_UNMATCHED_QUOTE : WORD_FOUND;
}

bool option_text_size(const char *text, uint64_t *size) {
    static const char units[] = "kmgt";
    if (!isdigit((unsigned char)*text))
        return false;
    char *end;
    errno = 0;
    *size = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    if (errno)
        return false;
    if (!*end)
        return true;
    const char *unit = strchr(units, tolower((unsigned char)*end));
    return unit && !end[1] && !__builtin_mul_overflow(*size, UINT64_C(1024) << 10 * (unit - units), size);
}
