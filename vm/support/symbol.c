/* The symbol table: a set that any thread reads without a lock, while writers take turns.
 * Symbols that are permanent from the start are packed into an arena; the others each have a block. */
#include "vm/support/symbol.h"

#include "vm/support/arena.h"
#include "vm/support/containers.h"
#include "vm/support/symbol_index.h"
#include "vm/support/table_storage.h"

#include <ck_hs.h>
#include <pthread.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { INITIAL_CAPACITY = 1 << 14 };

/* What a look-up passes in place of a Symbol, to save copying its text. */
typedef struct Probe {
    uint32_t hash;
    uint32_t marker; /* PROBE_MARKER, where a Symbol has its length. */
    const char *text;
    size_t length;
} Probe;

#define PROBE_MARKER UINT32_MAX

/* In Symbol.holders, above the count, which then no longer matters. */
#define PERMANENT (1u << 31)

static const SymbolIndex *adopted; /* None of these is in the set. */
static ck_hs_t symbols;
static Arena storage;
static Symbol **transients;
static pthread_mutex_t write_lock = PTHREAD_MUTEX_INITIALIZER;

static unsigned long hash_entry(const void *entry, unsigned long seed) {
    return symbol_table_hash(((const Symbol *)entry)->hash);
}

/* A key that is not a Probe is a new Symbol, which the writer knows to differ from all others. */
static bool entry_matches(const void *entry, const void *key) {
    const Symbol *symbol = entry;
    const Probe *probe = key;
    return symbol->hash == probe->hash && probe->marker == PROBE_MARKER && symbol->length == probe->length &&
           memcmp(symbol->text, probe->text, probe->length) == 0;
}

__attribute__((constructor)) static void create_table(void) {
    ck_hs_init(&symbols, CK_HS_MODE_SPMC | CK_HS_MODE_OBJECT, hash_entry, entry_matches, &table_storage,
               INITIAL_CAPACITY, 0);
}

uint32_t symbol_hash_of(const void *text, size_t length) {
    return (uint32_t)XXH3_64bits(text, length);
}

static Probe probe_for(const char *text, size_t length) {
    return (Probe){symbol_hash_of(text, length), PROBE_MARKER, text, length};
}

static const Symbol *look_up(const Probe *probe) {
    if (adopted) {
        const SymbolSlot *slot = symbol_index_slot(adopted, probe->hash, probe->text, probe->length);
        if (slot->offset)
            return symbol_index_at(adopted, slot);
    }
    return ck_hs_get(&symbols, symbol_table_hash(probe->hash), probe);
}

size_t symbol_count(void) {
    return ck_hs_count(&symbols);
}

void symbols_adopt(const SymbolIndex *index) {
    adopted = index;
}

static const Symbol *add(const Probe *probe, uint32_t holders) {
    size_t size = sizeof(Symbol) + probe->length + 1;
    Symbol *symbol = holders == PERMANENT ? arena_alloc(&storage, size) : checked_calloc(1, size);
    if (holders != PERMANENT)
        arrput(transients, symbol);
    atomic_init(&symbol->holders, holders);
    symbol->hash = probe->hash;
    symbol->length = (uint32_t)probe->length;
    memcpy(symbol->text, probe->text, probe->length);
    if (!ck_hs_put_unique(&symbols, symbol_table_hash(symbol->hash), symbol))
        fatal("the symbol table is full");
    return symbol;
}

const Symbol *symbol_find(const char *text, size_t length) {
    Probe probe = probe_for(text, length);
    return look_up(&probe);
}

static const Symbol *find_or_add(const char *text, size_t length, uint32_t holders) {
    Probe probe = probe_for(text, length);
    const Symbol *symbol = look_up(&probe);
    if (symbol)
        return symbol;
    pthread_mutex_lock(&write_lock);
    symbol = look_up(&probe);
    if (!symbol)
        symbol = add(&probe, holders);
    pthread_mutex_unlock(&write_lock);
    return symbol;
}

static bool is_permanent(const Symbol *symbol) {
    return atomic_load_explicit(&symbol->holders, memory_order_relaxed) & PERMANENT;
}

const Symbol *symbol_intern(const char *text, size_t length) {
    const Symbol *symbol = find_or_add(text, length, PERMANENT);
    if (UNLIKELY(!is_permanent(symbol)))
        ((Symbol *)symbol)->holders |= PERMANENT;
    return symbol;
}

const Symbol *symbol_of(const char *text) {
    return symbol_intern(text, strlen(text));
}

const Symbol *symbol_transient(const char *text, size_t length) {
    return find_or_add(text, length, 0);
}

const Symbol *symbol_transient_of(const char *text) {
    return symbol_transient(text, strlen(text));
}

const Symbol *symbol_retain(const Symbol *symbol) {
    if (symbol && !is_permanent(symbol))
        ((Symbol *)symbol)->holders++;
    return symbol;
}

void symbol_release(const Symbol *symbol) {
    if (symbol && !is_permanent(symbol))
        ((Symbol *)symbol)->holders--;
}

const Symbol **symbols_unretained(void) {
    const Symbol **found = NULL;
    for (ptrdiff_t i = 0; i < arrlen(transients); i++)
        if (transients[i]->holders == 0)
            arrput(found, transients[i]);
    return found;
}

/* A removed entry leaves a mark in the set, which lengthens searches until the set is rebuilt. */
void symbols_free_unretained(void) {
    static size_t removed_since_rebuild;
    for (ptrdiff_t i = arrlen(transients); i-- > 0;) {
        Symbol *symbol = transients[i];
        if (symbol->holders > 0)
            continue;
        Probe probe = probe_for(symbol->text, symbol->length);
        ck_hs_remove(&symbols, symbol_table_hash(probe.hash), &probe);
        free(symbol);
        arrdelswap(transients, i);
        removed_since_rebuild++;
    }
    if (removed_since_rebuild > ck_hs_count(&symbols) / 4 && ck_hs_rebuild(&symbols))
        removed_since_rebuild = 0;
}
