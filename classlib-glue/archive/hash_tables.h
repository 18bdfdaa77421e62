/* The library's hash tables in an archive. An identity hash comes from an object's address, so a table whose
 * keys may use one is unstable: each run puts its entries in their places again. */
#pragma once

#include "classlib-glue/archive/recipes.h"

typedef struct HashTable {
    const TableLayout *layout; /* NULL if the class is not that of a table. */
    uint32_t array_offset;
    uint32_t hash_offset, key_offset, next_offset; /* In a node. */
} HashTable;

HashTable hash_table_of(const Class *class);

bool hash_table_is_unstable(const HashTable *table, const Object *object);

/* Calls the keys' hashCode, which must not use an unstable table. Fails with an exception pending. */
MUST_CHECK bool hash_table_rehash(Thread *thread, const HashTable *table, Object *object);
