/* The intern table. Look-ups take no lock and reach no safepoint. */
#include "vm/object/intern.h"

#include "vm/heap/root_visitor.h"
#include "vm/object/string.h"
#include "vm/support/containers.h"
#include "vm/support/table_storage.h"

#include <ck_hs.h>
#include <pthread.h>

enum { INITIAL_CAPACITY = 2048 };

static ck_hs_t strings;
static pthread_mutex_t write_lock = PTHREAD_MUTEX_INITIALIZER;
static Object **added_since_collection; /* All others are old, and survive a minor collection. */

/* A key is a String, or a Symbol with this added to its address. For ASCII, both have the same hash. */
enum { SYMBOL_KEY = 1 };

static unsigned long hash_string(const void *string, unsigned long seed) {
    const Array *bytes = string_bytes(string);
    return symbol_table_hash(symbol_hash_of(bytes->data, (size_t)bytes->length));
}

static bool strings_match(const void *string, const void *key) {
    if (!((uintptr_t)key & SYMBOL_KEY))
        return string_equals(string, key);
    const Symbol *symbol = (const Symbol *)((const char *)key - SYMBOL_KEY);
    return string_is_ascii_text(string, symbol->text, symbol->length);
}

__attribute__((constructor)) static void create_table(void) {
    ck_hs_init(&strings, CK_HS_MODE_SPMC | CK_HS_MODE_OBJECT | CK_HS_MODE_DELETE, hash_string, strings_match,
               &table_storage, INITIAL_CAPACITY, 0);
}

Object *string_intern(Thread *thread, Object *string) {
    unsigned long hash = hash_string(string, 0);
    Object *interned = ck_hs_get(&strings, hash, string);
    if (interned)
        return interned;

    pthread_mutex_lock(&write_lock);
    if (ck_hs_put(&strings, hash, string)) {
        object_pin(string);
        arrput(added_since_collection, string);
        interned = string;
    } else {
        interned = ck_hs_get(&strings, hash, string);
    }
    pthread_mutex_unlock(&write_lock);
    if (!interned)
        fatal("the table of interned strings is full");
    return interned;
}

bool string_is_interned(const Object *string) {
    return ck_hs_get(&strings, hash_string(string, 0), string) == string;
}

Object *string_intern_symbol(Thread *thread, const Symbol *symbol) {
    Object *interned =
        ck_hs_get(&strings, symbol_table_hash(symbol->hash), (const char *)symbol + SYMBOL_KEY);
    if (interned)
        return interned;
    Object *string = string_from_utf8(thread, symbol->text, symbol->length);
    return string ? string_intern(thread, string) : NULL;
}

/* Reflection can change a string's bytes, and with them its hash. No dead entry may stay behind. */
static void rebuild_without_dead(void) {
    Object **survivors = NULL;
    ck_hs_iterator_t iterator = CK_HS_ITERATOR_INITIALIZER;
    for (void *string; ck_hs_next(&strings, &iterator, &string);) {
        if (object_survives(string))
            arrput(survivors, string);
    }
    if (arrlenu(survivors) < ck_hs_count(&strings)) {
        ck_hs_reset_size(&strings, INITIAL_CAPACITY + 2 * arrlenu(survivors));
        for (ptrdiff_t i = 0; i < arrlen(survivors); i++)
            ck_hs_put(&strings, hash_string(survivors[i], 0), survivors[i]);
    }
    arrfree(survivors);
}

/* Returns false if one was not where its hash says. */
static bool remove_dead_young(void) {
    for (ptrdiff_t i = 0; i < arrlen(added_since_collection); i++) {
        Object *string = added_since_collection[i];
        if (!object_survives(string) && ck_hs_remove(&strings, hash_string(string, 0), string) != string)
            return false;
    }
    return true;
}

void interned_strings_drop_dead(bool young_only) {
    if (!young_only || !remove_dead_young())
        rebuild_without_dead();
    arrfree(added_since_collection);
}
