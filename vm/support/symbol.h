/* Interned names in modified UTF-8. Equal text gives the same pointer, so symbols compare with ==. */
#pragma once

#include "vm/support/basics.h"

#include <stdatomic.h>

typedef struct Symbol {
    uint32_t hash;
    uint32_t length;
    char text[]; /* Ends with a zero byte, which modified UTF-8 never holds. */
} Symbol;

const Symbol *symbol_intern(const char *text, size_t length);
const Symbol *symbol_of(const char *text);

/* NULL if the text was never interned, in which case nothing that is loaded has that name. */
const Symbol *symbol_find(const char *text, size_t length);

/* The symbol for a string literal, interned once per place of use. */
#define SYMBOL(literal)                                                             \
    ({                                                                              \
        static const Symbol *_Atomic cached_symbol;                                 \
        const Symbol *found_symbol = atomic_load(&cached_symbol);                   \
        if (UNLIKELY(!found_symbol))                                                \
            atomic_store(&cached_symbol, found_symbol = symbol_of("" literal));     \
        found_symbol;                                                               \
    })
