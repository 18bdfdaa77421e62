#include "classlib-glue/archive/hash_tables.h"

#include "classlib-glue/library.h"
#include "vm/interp/call.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/object/instance.h"
#include "vm/thread/thread.h"

HashTable hash_table_of(const Class *class) {
    const TableLayout *layout = archive_rules.tables;
    while (layout->array.class && strcmp(layout->array.class, class->name->text) != 0)
        layout++;
    if (!layout->array.class)
        return (HashTable){0};
    HashTable table = {layout, library_field_offset(class, layout->array.name)};
    const Class *node =
        layout->node_class ? loader_find_loaded(&boot_loader, symbol_of(layout->node_class)) : NULL;
    if (node) {
        table.hash_offset = library_field_offset(node, "hash");
        table.key_offset = library_field_offset(node, "key");
        table.next_offset = library_field_offset(node, "next");
    }
    return table;
}

static bool key_is_unstable(const Object *key) {
    return key && object_class(key) != known_classes[KNOWN_STRING] &&
           !name_is_listed(archive_rules.stable_keys, object_class(key)->name->text);
}

bool hash_table_is_unstable(const HashTable *table, const Object *object) {
    const Array *array = (Array *)field_load(object, table->array_offset);
    bool is_probed = table->layout->kind == TABLE_PROBED;
    for (int32_t i = 0; array && i < array->length; i += is_probed ? table->layout->entry_length : 1) {
        const Object *element = element_load(array, i);
        if (is_probed && key_is_unstable(element))
            return true;
        for (const Object *node = element; !is_probed && node; node = field_load(node, table->next_offset))
            if (key_is_unstable(field_load(node, table->key_offset)))
                return true;
    }
    return false;
}

static int32_t hash_of(Thread *thread, Object *key) {
    Method *hash_code = class_declared_method(known_classes[KNOWN_OBJECT], SYMBOL("hashCode"), SYMBOL("()I"));
    return key ? call_virtual(thread, hash_code, (Value[]){object_value(key)}).i : 0;
}

static void add_node(Thread *thread, const HashTable *table, Array *buckets, Object *node) {
    uint32_t hash = (uint32_t)hash_of(thread, field_load(node, table->key_offset));
    hash = (hash ^ hash >> 16) & table->layout->node_hash_mask;
    int32_t index = (int32_t)(hash & (uint32_t)(buckets->length - 1));
    FIELD_AT(uint32_t, node, table->hash_offset) = hash;
    field_store(node, table->next_offset, element_load(buckets, index));
    element_store(buckets, index, node);
}

static void rehash_chained(Thread *thread, const HashTable *table, const Array *old, Array *buckets) {
    for (int32_t i = 0; i < old->length; i++) {
        for (Object *node = element_load(old, i), *next; node && !thread->exception; node = next) {
            next = field_load(node, table->next_offset);
            add_node(thread, table, buckets, node);
        }
    }
}

static void rehash_probed(Thread *thread, int32_t entry_length, const Array *old, Array *entries) {
    int32_t count = entries->length / entry_length;
    for (int32_t from = 0; from < old->length && !thread->exception; from += entry_length) {
        Object *key = element_load(old, from);
        if (!key)
            continue;
        int32_t to = (hash_of(thread, key) % count + count) % count * entry_length;
        while (element_load(entries, to))
            to = (to + entry_length) % entries->length;
        for (int32_t i = 0; i < entry_length; i++)
            element_store(entries, to + i, element_load(old, from + i));
    }
}

bool hash_table_rehash(Thread *thread, const HashTable *table, Object *object) {
    Array *array = (Array *)field_load(object, table->array_offset);
    const Array *old = (Array *)object_clone(thread, &array->object);
    if (!old)
        return false;
    memset(array->data, 0, (size_t)array->length * sizeof(Ref));
    if (table->layout->kind == TABLE_CHAINED)
        rehash_chained(thread, table, old, array);
    else
        rehash_probed(thread, table->layout->entry_length, old, array);
    return !thread->exception;
}
