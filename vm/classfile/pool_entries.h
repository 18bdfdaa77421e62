/* How a parsed constant pool is stored. Private to vm/classfile/. */
#pragma once

#include "vm/classfile/constant_pool.h"

/* An entry is the offset in the file of the bytes after its tag, doubled and made odd. Once a Utf8 entry
 * has been interned it is the Symbol's address instead, which is even. */
typedef struct ConstantPool {
    uint8_t *tags;
    const uint8_t **bootstrap_methods;
    bool is_permanent; /* Otherwise each interned entry retains its symbol. */
    _Atomic uintptr_t entries[];
} ConstantPool;

static inline uintptr_t pool_entry_at(size_t offset) {
    return offset << 1 | 1;
}

static inline const Symbol *pool_entry_symbol(uintptr_t entry) {
    return entry & 1 ? NULL : (const Symbol *)entry;
}

/* The bytes after the tag of any entry but a Utf8. */
static inline const uint8_t *pool_operands(const ClassFile *file, unsigned index) {
    return file->bytes.data + (atomic_load_explicit(&file->pool->entries[index], memory_order_relaxed) >> 1);
}

/* Accepts a file whose parse failed. */
void pool_free(ClassFile *file);
