/* Interned names in modified UTF-8. Equal text gives the same pointer, so symbols compare with ==. */
#pragma once

#include "vm/support/basics.h"

#include <stdatomic.h>

typedef struct Symbol {
    uint32_t hash;
    uint32_t length;
    _Atomic uint32_t holders; /* Private. */
    char text[];              /* Ends with a zero byte, which modified UTF-8 never holds. */
} Symbol;

uint32_t symbol_hash_of(const void *text, size_t length);

/* A ck_hs takes its bucket, its probing stride and a tag from different parts of 64 bits. */
static inline unsigned long symbol_table_hash(uint32_t hash) {
    return (unsigned long)hash << 32 | hash;
}

/* These two make the symbol permanent. */
const Symbol *symbol_intern(const char *text, size_t length);
const Symbol *symbol_of(const char *text);

/* For a name that may go out of use, such as a class's. Unless it is permanent for another reason, the symbol
 * lasts while it is retained or a native stack points into it. The caller is in the Java state. */
const Symbol *symbol_transient(const char *text, size_t length);
const Symbol *symbol_transient_of(const char *text);

/* Both accept NULL. The first returns its argument. */
const Symbol *symbol_retain(const Symbol *symbol);
void symbol_release(const Symbol *symbol);

/* With the world stopped: lists, in an stb_ds array, and frees the symbols that nothing retains. */
const Symbol **symbols_unretained(void);
void symbols_free_unretained(void);

/* NULL if the text is not interned, in which case nothing that is loaded has that name. */
const Symbol *symbol_find(const char *text, size_t length);

/* Makes those of an earlier run this run's. No symbol may exist yet. The count leaves them out. */
struct SymbolIndex;
void symbols_adopt(const struct SymbolIndex *index);
size_t symbol_count(void);

/* The symbol for a string literal, interned once per place of use. */
#define SYMBOL(literal)                                                             \
    ({                                                                              \
        static const Symbol *_Atomic cached_symbol;                                 \
        const Symbol *found_symbol = atomic_load(&cached_symbol);                   \
        if (UNLIKELY(!found_symbol))                                                \
            atomic_store(&cached_symbol, found_symbol = symbol_of("" literal));     \
        found_symbol;                                                               \
    })
