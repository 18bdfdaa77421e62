/* The symbol table: a set that any thread reads without a lock, while writers take turns.
 * Symbols are packed into an arena and never freed. */
#include "vm/support/symbol.h"

#include "vm/support/arena.h"
#include "vm/support/fatal.h"

#include <ck_hs.h>
#include <pthread.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { INITIAL_CAPACITY = 1 << 15 }; /* Boot fits without a rehash. */

/* What a look-up passes in place of a Symbol, to save copying its text. */
typedef struct Probe {
    uint32_t hash;
    uint32_t marker; /* PROBE_MARKER, where a Symbol has its length. */
    const char *text;
    size_t length;
} Probe;

#define PROBE_MARKER UINT32_MAX

static ck_hs_t symbols;
static Arena storage;
static pthread_mutex_t write_lock = PTHREAD_MUTEX_INITIALIZER;

/* The set takes its bucket, its probing stride and a tag from different parts of 64 bits. */
static unsigned long widen_hash(uint32_t hash) {
    return (unsigned long)hash << 32 | hash;
}

static unsigned long hash_entry(const void *entry, unsigned long seed) {
    return widen_hash(((const Symbol *)entry)->hash);
}

/* A key that is not a Probe is a new Symbol, which the writer knows to differ from all others. */
static bool entry_matches(const void *entry, const void *key) {
    const Symbol *symbol = entry;
    const Probe *probe = key;
    return symbol->hash == probe->hash && probe->marker == PROBE_MARKER && symbol->length == probe->length &&
           memcmp(symbol->text, probe->text, probe->length) == 0;
}

static void *allocate_table(size_t size) {
    return checked_calloc(1, size);
}

/* A reader may still be in an outgrown table. Together those are smaller than the current one. */
static void keep_table(void *table, size_t size, bool may_have_readers) {}

__attribute__((constructor)) static void create_table(void) {
    static struct ck_malloc allocator = {.malloc = allocate_table, .free = keep_table};
    ck_hs_init(&symbols, CK_HS_MODE_SPMC | CK_HS_MODE_OBJECT, hash_entry, entry_matches, &allocator,
               INITIAL_CAPACITY, 0);
}

static Probe probe_for(const char *text, size_t length) {
    return (Probe){(uint32_t)XXH3_64bits(text, length), PROBE_MARKER, text, length};
}

static const Symbol *look_up(const Probe *probe) {
    return ck_hs_get(&symbols, widen_hash(probe->hash), probe);
}

static const Symbol *add(const Probe *probe) {
    Symbol *symbol = arena_alloc(&storage, sizeof(Symbol) + probe->length + 1);
    symbol->hash = probe->hash;
    symbol->length = (uint32_t)probe->length;
    memcpy(symbol->text, probe->text, probe->length);
    if (!ck_hs_put_unique(&symbols, widen_hash(symbol->hash), symbol))
        fatal("the symbol table is full");
    return symbol;
}

const Symbol *symbol_find(const char *text, size_t length) {
    Probe probe = probe_for(text, length);
    return look_up(&probe);
}

const Symbol *symbol_intern(const char *text, size_t length) {
    Probe probe = probe_for(text, length);
    const Symbol *symbol = look_up(&probe);
    if (symbol)
        return symbol;
    pthread_mutex_lock(&write_lock);
    symbol = look_up(&probe);
    if (!symbol)
        symbol = add(&probe);
    pthread_mutex_unlock(&write_lock);
    return symbol;
}

const Symbol *symbol_of(const char *text) {
    return symbol_intern(text, strlen(text));
}
