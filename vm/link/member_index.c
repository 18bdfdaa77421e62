/* Building and searching the indices. Symbols are ordered by address. */
#include "vm/link/member_index.h"

#include "vm/link/class_memory.h"
#include "vm/support/containers.h"

#include <string.h>

typedef struct MemberIndex {
    size_t count;
    IndexEntry entries[];
} MemberIndex;

typedef struct MemberIndices {
    MemberIndex *_Atomic of_kind[INDEX_KIND_COUNT];
} MemberIndices;

static int compare_words(uintptr_t left, uintptr_t right) {
    return (left > right) - (left < right);
}

static int compare_signatures(const void *left_entry, const void *right_entry) {
    const IndexEntry *left = left_entry, *right = right_entry;
    int order = compare_words((uintptr_t)left->name, (uintptr_t)right->name);
    return order ? order : compare_words((uintptr_t)left->descriptor, (uintptr_t)right->descriptor);
}

static int compare_entries(const void *left_entry, const void *right_entry) {
    const IndexEntry *left = left_entry, *right = right_entry;
    int order = compare_signatures(left, right);
    return order ? order : compare_words(left->position, right->position);
}

static IndexEntry entry_for(const MemberInfo *info, uint32_t position) {
    return (IndexEntry){info->name, info->descriptor, position};
}

/* An stb_ds array. */
static IndexEntry *list_entries(const Class *class, IndexKind kind) {
    IndexEntry *entries = NULL;
    if (kind == INDEX_FIELDS) {
        for (uint32_t i = 0; i < class->field_count; i++)
            arrput(entries, entry_for(&class->file->fields[i], i));
    } else if (kind == INDEX_METHODS) {
        for (uint32_t i = 0; i < class->method_count; i++)
            arrput(entries, entry_for(&class->file->methods[i], i));
    } else {
        for (uint32_t i = 0; i < class->all_interface_count; i++) {
            const ClassFile *file = class->all_interfaces[i]->file;
            for (uint32_t m = 0; m < file->method_count; m++)
                arrput(entries, entry_for(&file->methods[m], i));
        }
    }
    return entries;
}

static MemberIndex *index_build(Class *class, IndexKind kind) {
    IndexEntry *entries = list_entries(class, kind);
    size_t count = arrlenu(entries);
    MemberIndex *index = class_alloc(class, sizeof *index + count * sizeof *entries);
    index->count = count;
    if (entries)
        memcpy(index->entries, entries, count * sizeof *entries);
    arrfree(entries);
    qsort(index->entries, count, sizeof(IndexEntry), compare_entries);
    return index;
}

/* Racing threads build equal indices, and the class owns them all, so it does not matter whose is kept. */
static const MemberIndex *index_of(Class *class, IndexKind kind) {
    if (!class->member_indices)
        class->member_indices = class_alloc(class, sizeof(MemberIndices));
    MemberIndices *indices = class->member_indices;
    if (!indices->of_kind[kind])
        indices->of_kind[kind] = index_build(class, kind);
    return indices->of_kind[kind];
}

IndexMatches member_index_find(const Class *class, IndexKind kind, const Symbol *name,
                               const Symbol *descriptor) {
    const MemberIndex *index = index_of((Class *)class, kind);
    IndexEntry key = {name, descriptor, 0};
    const IndexEntry *match = bsearch(&key, index->entries, index->count, sizeof key, compare_signatures);
    if (!match)
        return (IndexMatches){0};
    IndexMatches matches = {match, match + 1};
    while (matches.first > index->entries && compare_signatures(matches.first - 1, &key) == 0)
        matches.first--;
    while (matches.end < index->entries + index->count && compare_signatures(matches.end, &key) == 0)
        matches.end++;
    return matches;
}
