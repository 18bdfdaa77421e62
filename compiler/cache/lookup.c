#include "compiler/cache/lookup.h"

#include "compiler/cache/code_record.h"
#include "compiler/cache/store.h"
#include "compiler/driver/history.h"
#include "compiler/driver/queue.h"
#include "compiler/driver/report.h"
#include "vm/query/kept/kept_profile.h"

#include <pthread.h>
#include <sys/param.h>

/* While a compile is awaited alarms come often, and an attempt costs far more than the work between two. So
 * after a failure the method must grow warmer by this part. */
enum { RETRY_DIVISOR = 8 };

/* A version is spent once it has been installed, since it is looked for again only if it fits badly. */
typedef struct Attempts {
    const StoredRecord *spent[MAX_CODE_VERSIONS];
    uint64_t warmth_for_retry;
    uint8_t spent_count;
    bool is_under_way;
} Attempts;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Never held across a safepoint. */
static struct {
    Request key;
    Attempts value;
} *attempts;

/* Returns them as they were. */
static Attempts begin_attempt(Request request) {
    pthread_mutex_lock(&lock);
    Attempts before = hmget(attempts, request);
    Attempts during = before;
    during.is_under_way = true;
    hmput(attempts, request, during);
    pthread_mutex_unlock(&lock);
    return before;
}

static void end_attempt(Request request, Attempts after) {
    pthread_mutex_lock(&lock);
    hmput(attempts, request, after);
    pthread_mutex_unlock(&lock);
}

static bool is_spent(const Attempts *made, const StoredRecord *version) {
    for (size_t i = 0; i < made->spent_count; i++)
        if (made->spent[i] == version)
            return true;
    return false;
}

/* Guards that failed where they had been hoisted would fail again. */
static void heed_hoisting(const RegisterCode *code, Hoisting hoisting) {
    if (hoisting == HOIST_LIKELY)
        return;
    History *history = history_open(code);
    history->hoisting = MAX(history->hoisting, hoisting);
    history_close();
}

static Lookup try_version(Thread *thread, Request request, StoredRecord *record) {
    int64_t start = monotonic_nanoseconds();
    size_t size;
    void *bytes = store_read(record, &size);
    if (!bytes)
        return LOOKUP_FOUND_NOTHING;
    Wire wire = wire_reading(bytes, size);
    RecordOutcome outcome =
        code_record_install(thread, &wire, request.code->method, (int32_t)request.loop_position);
    free(bytes);
    report_kept_code(request, outcome.obstacle, outcome.code_size, monotonic_nanoseconds() - start);
    if (outcome.is_stale) {
        store_mark_stale(record);
        return LOOKUP_FOUND_NOTHING;
    }
    heed_hoisting(request.code, outcome.hoisting);
    if (outcome.obstacle)
        return LOOKUP_MUST_WAIT;
    store_mark_used(record);
    return LOOKUP_INSTALLED;
}

static Lookup try_versions(Thread *thread, Request request, Attempts *made, StoredRecord **versions,
                           size_t count) {
    Lookup best = LOOKUP_FOUND_NOTHING;
    for (size_t i = 0; i < count && best != LOOKUP_INSTALLED; i++) {
        if (is_spent(made, versions[i]))
            continue;
        Lookup lookup = try_version(thread, request, versions[i]);
        if (lookup == LOOKUP_INSTALLED && made->spent_count < MAX_CODE_VERSIONS)
            made->spent[made->spent_count++] = versions[i];
        best = MAX(best, lookup);
    }
    return best;
}

Lookup lookup_code(Thread *thread, RegisterCode *code, int32_t loop_position, uint64_t warmth) {
    StoredRecord *versions[MAX_CODE_VERSIONS];
    size_t count = store_open() ? store_find(kept_key(code->method, loop_position), versions) : 0;
    if (count == 0)
        return LOOKUP_FOUND_NOTHING;
    Request request = {code, loop_position};
    Attempts made = begin_attempt(request);
    if (made.is_under_way)
        return LOOKUP_MUST_WAIT;
    Lookup lookup = LOOKUP_MUST_WAIT;
    if (warmth >= made.warmth_for_retry) {
        lookup = try_versions(thread, request, &made, versions, count);
        made.warmth_for_retry = lookup == LOOKUP_MUST_WAIT ? warmth + warmth / RETRY_DIVISOR : 0;
    }
    end_attempt(request, made);
    return lookup;
}

void lookup_forget_unloading(void) {
    for (ptrdiff_t i = hmlen(attempts); i-- > 0;) {
        Request request = attempts[i].key;
        if (query_is_unloading(request.code->method))
            (void)hmdel(attempts, request);
    }
}
