#include "compiler/cache/store_merge.h"

#include "vm/support/containers.h"

/* The newest of a key has the highest address. */
static int in_index_order(const void *one, const void *other) {
    const StoreRecord *a = *(const StoreRecord *const *)one, *b = *(const StoreRecord *const *)other;
    return store_compare_keys(a->entry.key, b->entry.key) ?: a < b ? 1 : -1;
}

/* Appends a record that is older than the others of its key, and drops one if they are then too many. */
static void offer(StoreRecord **records, StoreRecord record) {
    if (record.idle_runs >= MAX_IDLE_RUNS)
        return;
    ptrdiff_t versions = 0, most_idle = -1;
    for (ptrdiff_t i = arrlen(*records) - 1; i >= 0; i--) {
        const StoreRecord *newer = &(*records)[i];
        if (!digests_are_equal(newer->entry.key, record.entry.key))
            break;
        if (store_entries_are_alike(&newer->entry, &record.entry))
            return;
        if (newer->entry.kind != record.entry.kind)
            continue;
        versions++;
        if (most_idle < 0 || newer->idle_runs > (*records)[most_idle].idle_runs)
            most_idle = i;
    }
    if (versions == (record.entry.kind == RECORD_CODE ? MAX_CODE_VERSIONS : 1)) {
        if (record.idle_runs >= (*records)[most_idle].idle_runs)
            return;
        arrdel(*records, most_idle);
    }
    arrput(*records, record);
}

/* Keeps the records that have been idle least. Of the most idle that are kept, only some may fit. */
static void fit(StoreRecord **records, size_t size_limit) {
    size_t room = size_limit > sizeof(StoreHeader) ? size_limit - sizeof(StoreHeader) : 0;
    size_t room_by_idle_runs[MAX_IDLE_RUNS] = {0};
    for (ptrdiff_t i = 0; i < arrlen(*records); i++)
        room_by_idle_runs[(*records)[i].idle_runs] += store_entry_room(&(*records)[i].entry);
    int most_idle = 0;
    for (; most_idle < MAX_IDLE_RUNS && room_by_idle_runs[most_idle] <= room; most_idle++)
        room -= room_by_idle_runs[most_idle];

    size_t kept = 0;
    for (ptrdiff_t i = 0; i < arrlen(*records); i++) {
        StoreRecord record = (*records)[i];
        size_t needed = record.idle_runs == most_idle ? store_entry_room(&record.entry) : 0;
        if (record.idle_runs <= most_idle && needed <= room) {
            room -= needed;
            (*records)[kept++] = record;
        }
    }
    arrsetlen(*records, kept);
}

StoreRecord *store_merge(const StoreFile *last, const StoreUsage *usage, const StoreRecord *added,
                         size_t size_limit) {
    size_t added_count = arrlenu(added);
    const StoreRecord **sorted = (const StoreRecord **)checked_calloc(added_count + 1, sizeof *sorted);
    for (size_t i = 0; i < added_count; i++)
        sorted[i] = &added[i];
    qsort((void *)sorted, added_count, sizeof *sorted, in_index_order);

    StoreRecord *records = NULL;
    arrsetcap(records, last->header.count + added_count);
    const StoreRecord **next = sorted;
    for (uint32_t i = 0; i < last->header.count; i++) {
        while (*next && store_compare_keys((*next)->entry.key, last->entries[i].key) <= 0)
            offer(&records, **next++);
        offer(&records, (StoreRecord){last->entries[i], .idle_runs = usage->idle_runs[i]});
    }
    while (*next)
        offer(&records, **next++);
    free((void *)sorted);
    fit(&records, size_limit);
    return records;
}
