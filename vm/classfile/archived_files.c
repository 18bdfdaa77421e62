#include "vm/classfile/archived_files.h"

#include "vm/classfile/pool_entries.h"

#include <stdlib.h>

static ClassFile *archived;
static size_t archived_count;

static ConstantPool *copy_pool(const ClassFile *file, Arena *arena, SymbolIndex *symbols) {
    const ConstantPool *pool = file->pool;
    ConstantPool *copy = arena_alloc(arena, sizeof *copy + file->pool_count * sizeof *copy->entries);
    copy->is_permanent = true;
    copy->tags = arena_copy(arena, pool->tags, file->pool_count);
    if (pool->bootstrap_methods) {
        size_t count = read_u2(attribute_find(file, file->attributes, "BootstrapMethods").data);
        copy->bootstrap_methods = arena_copy(arena, pool->bootstrap_methods, count * sizeof(uint8_t *));
    }
    for (unsigned i = 0; i < file->pool_count; i++) {
        uintptr_t entry = pool->entries[i];
        const Symbol *symbol = symbol_index_copy(symbols, arena, pool_entry_symbol(entry));
        atomic_init(&copy->entries[i], symbol ? (uintptr_t)symbol : entry);
    }
    return copy;
}

static MemberInfo *copy_members(const MemberInfo *members, size_t count, const ClassFile *file, Arena *arena,
                                SymbolIndex *symbols) {
    MemberInfo *copies = arena_copy(arena, members, count * sizeof *members);
    for (size_t i = 0; i < count; i++) {
        copies[i].file = file;
        copies[i].name = symbol_index_copy(symbols, arena, members[i].name);
        copies[i].descriptor = symbol_index_copy(symbols, arena, members[i].descriptor);
    }
    return copies;
}

void class_file_copy(const ClassFile *file, ClassFile *copy, Arena *arena, SymbolIndex *symbols) {
    memcpy(copy, file, offsetof(ClassFile, is_transformed));
    copy->is_archived = true;
    copy->name = symbol_index_copy(symbols, arena, file->name);
    copy->super_name = symbol_index_copy(symbols, arena, file->super_name);
    copy->interface_names =
        arena_copy(arena, file->interface_names, file->interface_count * sizeof(Symbol *));
    for (unsigned i = 0; i < file->interface_count; i++)
        copy->interface_names[i] = symbol_index_copy(symbols, arena, file->interface_names[i]);
    copy->fields = copy_members(file->fields, file->field_count, copy, arena, symbols);
    copy->methods = copy_members(file->methods, file->method_count, copy, arena, symbols);
    copy->pool = copy_pool(file, arena, symbols);
}

void archived_files_adopt(ClassFile *files, size_t count) {
    archived = files;
    archived_count = count;
}

static int compare_with_file(const void *bytes, const void *file) {
    const void *own = ((const ClassFile *)file)->bytes.data;
    return (bytes > own) - (bytes < own);
}

ClassFile *archived_file_claim(Bytes bytes) {
    ClassFile *file =
        archived ? bsearch(bytes.data, archived, archived_count, sizeof *archived, compare_with_file) : NULL;
    return file && !atomic_exchange(&file->is_claimed, true) ? file : NULL;
}
