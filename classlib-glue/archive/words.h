/* An archive is a sequence of 32-bit words. Only the build that wrote it reads it, and only after its
 * checksum has passed, so reading checks nothing. */
#pragma once

#include "vm/support/containers.h"
#include "vm/support/symbol.h"

#include <string.h>

typedef uint32_t *Words; /* A growable array. */
typedef const uint32_t *WordCursor;

static inline size_t words_for(size_t size) {
    return align_up(size, sizeof(uint32_t)) / sizeof(uint32_t);
}

static inline void words_put(Words *words, size_t word) {
    arrput(*words, (uint32_t)word);
}

/* Returns zeroed room, which lasts until more is added. */
static inline void *words_put_room(Words *words, size_t size) {
    size_t count = words_for(size);
    return memset(arraddnptr(*words, count), 0, count * sizeof(uint32_t));
}

static inline void words_put_all(Words *words, Words more) {
    if (more)
        memcpy(arraddnptr(*words, arrlen(more)), more, arrlenu(more) * sizeof *more);
}

/* The symbol may be NULL. */
static inline void words_put_symbol(Words *words, const Symbol *symbol) {
    words_put(words, symbol ? symbol->length + 1 : 0);
    if (symbol)
        memcpy(words_put_room(words, symbol->length), symbol->text, symbol->length);
}

static inline uint32_t words_take(WordCursor *cursor) {
    return *(*cursor)++;
}

static inline const void *words_take_bytes(WordCursor *cursor, size_t size) {
    const void *bytes = *cursor;
    *cursor += words_for(size);
    return bytes;
}

static inline const Symbol *words_take_symbol(WordCursor *cursor) {
    uint32_t size = words_take(cursor);
    return size ? symbol_intern(words_take_bytes(cursor, size - 1), size - 1) : NULL;
}
