/* A run reads the file that it opened, even once that has been replaced. A save starts from the file as it is
 * then, which another process may have written, and carries this run's marks over to it. */
#include "compiler/cache/store.h"

#include "compiler/cache/store_merge.h"
#include "vm/support/cache_folder.h"
#include "vm/support/clock.h"
#include "vm/support/containers.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    FIRST_SECONDS_BETWEEN_SAVES = 2,
    MOST_SECONDS_BETWEEN_SAVES = 64,
    FILES_IN_FULL_FOLDER = 4,
    /* A save copies the file, in a few milliseconds a megabyte. These say how much copying is worth it: a
     * fraction of the compiles that it spares, and of the time that the program has run. */
    BYTES_ALWAYS_COPIED = 2 << 20,
    BYTES_COPIED_FOR_A_MISS = 1 << 20,
    BYTES_COPIED_FOR_A_MILLISECOND = 10 << 10,
};

typedef enum __attribute__((packed)) Mark {
    MARK_NONE,
    MARK_USED,
    MARK_STALE,
    MARK_DROPPED, /* Stale, and the folder knows it. A record that looks the same there is a new one. */
} Mark;

struct StoredRecord {
    _Atomic Mark mark;
};

/* Set by store_open. */
static StoreIdentity identity;
static StoreFile opened;
static StoredRecord *stored; /* One for each entry. */
static bool is_writable;
static size_t size_limit;

static atomic_uint hits, misses;
static atomic_bool has_news;

static pthread_mutex_t added_lock = PTHREAD_MUTEX_INITIALIZER;
static StoreRecord *added; /* Growable. Those that are not saved yet. */
static size_t added_room;

static pthread_mutex_t save_lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic int64_t next_save_time;
static int64_t last_copy_time, seconds_between_saves = FIRST_SECONDS_BETWEEN_SAVES;
static uint32_t saved_misses;
static bool has_counted_run;

static CacheFileName file_name(void) {
    return cache_file_name(CACHE_FILE_CODE, identity.file);
}

static StoreFile open_file(void) {
    size_t size = 0;
    int descriptor = cache_file_open(file_name(), &size);
    return store_file_open(descriptor, size, identity.file);
}

static void put_off_next_save(void) {
    next_save_time = monotonic_nanoseconds() + seconds_between_saves * NANOSECONDS_PER_SECOND;
}

static void open_once(void) {
    if (!store_is_wanted() || !store_identify(&identity))
        return;
    opened = open_file();
    stored = checked_calloc(opened.header.count + 1, sizeof *stored);
    StoreUsage *usage = store_usage_read(&opened);
    for (uint32_t i = 0; i < opened.header.count; i++)
        atomic_init(&stored[i].mark, usage->idle_runs[i] == RECORD_IS_DROPPED ? MARK_DROPPED : MARK_NONE);
    free(usage);

    size_t share = cache_file_size_limit() / FILES_IN_FULL_FOLDER;
    size_limit = share < INT32_MAX ? share : INT32_MAX;
    is_writable = size_limit > sizeof(StoreHeader) && cache_folder_is_writable();
    last_copy_time = monotonic_nanoseconds();
    put_off_next_save();
}

bool store_open(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_once);
    return opened.entries || is_writable;
}

bool store_is_writable(void) {
    return store_open() && is_writable;
}

size_t store_find(Digest key, StoredRecord *found[MAX_CODE_VERSIONS]) {
    size_t count = 0;
    for (uint32_t i = store_file_search(&opened, key); i < opened.header.count && count < MAX_CODE_VERSIONS &&
                                                       digests_are_equal(opened.entries[i].key, key);
         i++) {
        if (stored[i].mark < MARK_STALE)
            found[count++] = &stored[i];
    }
    return count;
}

static const StoreEntry *entry_of(const StoredRecord *record) {
    return &opened.entries[record - stored];
}

void *store_read(StoredRecord *record, size_t *size) {
    *size = entry_of(record)->size;
    char *contents = store_file_read(&opened, entry_of(record));
    if (!contents)
        store_mark_stale(record);
    return contents;
}

void store_mark_used(StoredRecord *record) {
    if (!atomic_compare_exchange_strong(&record->mark, &(Mark){MARK_NONE}, MARK_USED))
        return;
    hits += entry_of(record)->kind == RECORD_CODE;
    has_news = true;
}

void store_mark_stale(StoredRecord *record) {
    if (record->mark >= MARK_STALE)
        return;
    record->mark = MARK_STALE;
    has_news = true;
}

void store_add(Digest key, RecordKind kind, const char *label, const void *bytes, size_t size) {
    if (!store_is_writable())
        return;
    pthread_mutex_lock(&added_lock);
    misses += kind == RECORD_CODE;
    if (added_room + size <= size_limit) {
        arrput(added, store_record_new(key, kind, label, bytes, (uint32_t)size));
        added_room += store_entry_room(&arrlast(added).entry);
    }
    pthread_mutex_unlock(&added_lock);
    has_news = true;
}

/* NULL, and the records wait, if they are too few to copy that file for. */
static StoreRecord *take_added(const StoreFile *file) {
    int64_t now = monotonic_nanoseconds();
    StoreRecord *taken = NULL;
    pthread_mutex_lock(&added_lock);
    int64_t worth = BYTES_ALWAYS_COPIED + (int64_t)(misses - saved_misses) * BYTES_COPIED_FOR_A_MISS +
                    (now - last_copy_time) / NANOSECONDS_PER_MILLISECOND * BYTES_COPIED_FOR_A_MILLISECOND;
    if (added && file->header.size <= worth) {
        taken = added;
        added = NULL;
        added_room = 0;
        saved_misses = misses;
        last_copy_time = now;
    } else if (added) {
        has_news = true;
    }
    pthread_mutex_unlock(&added_lock);
    return taken;
}

/* Both indexes are sorted, so `first` only moves on. NULL if the record came after the file was opened. */
static StoredRecord *find_opened(const StoreEntry *entry, uint32_t *first) {
    uint32_t count = opened.header.count;
    while (*first < count && store_compare_keys(opened.entries[*first].key, entry->key) < 0)
        ++*first;
    for (uint32_t i = *first; i < count && digests_are_equal(opened.entries[i].key, entry->key); i++) {
        if (store_entries_are_alike(&opened.entries[i], entry))
            return &stored[i];
    }
    return NULL;
}

static void apply_marks(const StoreFile *file, StoreUsage *usage, bool counts_run) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < file->header.count; i++) {
        StoredRecord *record = find_opened(&file->entries[i], &first);
        uint8_t *idle_runs = &usage->idle_runs[i];
        Mark mark = record ? record->mark : MARK_DROPPED;
        if (mark == MARK_STALE) {
            record->mark = MARK_DROPPED;
            *idle_runs = RECORD_IS_DROPPED;
        } else if (mark == MARK_USED && *idle_runs != RECORD_IS_DROPPED) {
            *idle_runs = 0;
        } else if (mark == MARK_NONE && counts_run && *idle_runs < MAX_IDLE_RUNS) {
            ++*idle_runs;
        }
    }
}

static void write_usage(const StoreFile *file, StoreUsage *usage) {
    usage->hits = hits;
    usage->misses = misses;
    if (file->header.count > 0)
        store_usage_write(file, usage);
}

typedef struct Rewrite {
    const StoreFile *last;
    StoreRecord *records;
    StoreFile plan;
} Rewrite;

static bool fill_file(FILE *out, void *context) {
    const Rewrite *rewrite = context;
    return store_file_write(out, &rewrite->plan, rewrite->records, rewrite->last);
}

static bool replace_file(const StoreFile *last, const StoreUsage *last_usage, const StoreRecord *taken) {
    Rewrite rewrite = {last, store_merge(last, last_usage, taken, size_limit)};
    rewrite.plan = store_file_plan(&identity, rewrite.records, arrlenu(rewrite.records));
    bool is_written = cache_file_write_with(file_name(), rewrite.plan.header.size, fill_file, &rewrite);
    if (is_written) {
        StoreUsage *usage = store_usage_new(&rewrite.plan);
        for (uint32_t i = 0; i < rewrite.plan.header.count; i++)
            usage->idle_runs[i] = rewrite.records[i].idle_runs;
        write_usage(&rewrite.plan, usage);
        free(usage);
    }
    store_file_close(&rewrite.plan);
    arrfree(rewrite.records);
    return is_written;
}

static void save(void) {
    if (!atomic_exchange(&has_news, false) || !is_writable)
        return;
    int lock = cache_folder_lock();
    StoreFile file = open_file();
    StoreUsage *usage = store_usage_read(&file);
    StoreRecord *taken = take_added(&file);
    apply_marks(&file, usage, taken && !has_counted_run);
    has_counted_run |= taken != NULL;
    if (!taken || !replace_file(&file, usage, taken))
        write_usage(&file, usage);
    if (lock >= 0)
        close(lock);

    for (ptrdiff_t i = 0; i < arrlen(taken); i++)
        free(taken[i].contents);
    arrfree(taken);
    free(usage);
    store_file_close(&file);
    if (seconds_between_saves < MOST_SECONDS_BETWEEN_SAVES)
        seconds_between_saves *= 2;
    put_off_next_save();
}

void store_save_if_due(void) {
    if (!has_news || monotonic_nanoseconds() < next_save_time || pthread_mutex_trylock(&save_lock) != 0)
        return;
    save();
    pthread_mutex_unlock(&save_lock);
}

void store_save(void) {
    pthread_mutex_lock(&save_lock);
    save();
    pthread_mutex_unlock(&save_lock);
}
