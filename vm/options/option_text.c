#include "vm/options/option_text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\n\v\f\r";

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
