/* Some editors start a UTF-8 file with this mark, which is no part of its text. */
#pragma once

#include "vm/support/prefix.h"

#include <string.h>

/* 0 if the text does not start with one. */
static inline size_t byte_order_mark_length(const char *text) {
    static const char mark[] = "\xef\xbb\xbf";
    return starts_with(text, mark) ? strlen(mark) : 0;
}
