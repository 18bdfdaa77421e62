/* Decoding pool entries on demand. Threads that race to intern an entry store the same symbol. */
#include "vm/classfile/pool_entries.h"

#include <stdlib.h>

uint8_t pool_tag(const ClassFile *file, unsigned index) {
    return index < file->pool_count ? file->pool->tags[index] : 0;
}

static Bytes entry_text(const ClassFile *file, uintptr_t entry) {
    const Symbol *symbol = pool_entry_symbol(entry);
    if (symbol)
        return (Bytes){(const uint8_t *)symbol->text, symbol->length};
    const uint8_t *at = file->bytes.data + (entry >> 1);
    return (Bytes){at + 2, read_u2(at)};
}

Bytes pool_utf8_bytes(const ClassFile *file, unsigned index) {
    return entry_text(file, atomic_load_explicit(&file->pool->entries[index], memory_order_acquire));
}

static const Symbol *intern_entry(const ClassFile *file, unsigned index, uintptr_t entry) {
    ConstantPool *pool = file->pool;
    Bytes bytes = entry_text(file, entry);
    const char *text = (const char *)bytes.data;
    if (pool->is_permanent) {
        const Symbol *symbol = symbol_intern(text, bytes.length);
        atomic_store_explicit(&pool->entries[index], (uintptr_t)symbol, memory_order_release);
        return symbol;
    }
    const Symbol *symbol = symbol_transient(text, bytes.length);
    if (atomic_compare_exchange_strong(&pool->entries[index], &entry, (uintptr_t)symbol))
        symbol_retain(symbol);
    return symbol;
}

const Symbol *pool_utf8(const ClassFile *file, unsigned index) {
    uintptr_t entry = atomic_load_explicit(&file->pool->entries[index], memory_order_acquire);
    return pool_entry_symbol(entry) ?: intern_entry(file, index, entry);
}

const Symbol *pool_text(const ClassFile *file, unsigned index) {
    return index == file->this_index ? file->name : pool_utf8(file, read_u2(pool_operands(file, index)));
}

Value pool_number(const ClassFile *file, unsigned index) {
    const uint8_t *at = pool_operands(file, index);
    uint8_t tag = pool_tag(file, index);
    if (tag == JVM_CONSTANT_Long || tag == JVM_CONSTANT_Double)
        return (Value){.bits = (uint64_t)read_u4(at) << 32 | read_u4(at + 4)};
    return (Value){.bits = read_u4(at)};
}

uint16_t pool_name_and_type_index(const ClassFile *file, unsigned index) {
    return read_u2(pool_operands(file, index) + 2);
}

PoolMember pool_member(const ClassFile *file, unsigned index) {
    const uint8_t *at = pool_operands(file, index);
    uint16_t owner = 0;
    if (pool_tag(file, index) != JVM_CONSTANT_NameAndType) {
        owner = read_u2(at);
        at = pool_operands(file, pool_name_and_type_index(file, index));
    }
    return (PoolMember){owner, pool_utf8(file, read_u2(at)), pool_utf8(file, read_u2(at + 2))};
}

PoolMethodHandle pool_method_handle(const ClassFile *file, unsigned index) {
    const uint8_t *at = pool_operands(file, index);
    return (PoolMethodHandle){at[0], read_u2(at + 1)};
}

BootstrapMethod pool_bootstrap_method(const ClassFile *file, unsigned number) {
    const uint8_t *at = file->pool->bootstrap_methods[number];
    return (BootstrapMethod){read_u2(at), read_u2(at + 2), at + 4};
}

void pool_free(ClassFile *file) {
    if (!file->pool)
        return;
    for (unsigned i = 0; i < file->pool_count; i++)
        symbol_release(pool_entry_symbol(file->pool->entries[i]));
    free(file->pool->bootstrap_methods);
    free(file->pool);
}
