#include "compiler/driver/room.h"

#include "vm/support/clock.h"
#include "vm/support/flags.h"

#include <stdatomic.h>

/* Code that is not called for this long, while room is short, is cold. */
enum { EVICTION_INTERVAL = 500 * NANOSECONDS_PER_MILLISECOND };

static _Atomic int64_t evicted_at;
static _Atomic bool was_lacking;

bool room_make(Thread *thread) {
    bool is_short = was_lacking || code_region_bytes_used() > flags.code_region_size / 4 * 3;
    int64_t now = monotonic_nanoseconds(), last = evicted_at;
    if (is_short && now - last >= EVICTION_INTERVAL &&
        atomic_compare_exchange_strong(&evicted_at, &last, now)) {
        query_evict(thread);
        was_lacking = false;
    }
    return !was_lacking;
}

void room_was_lacking(void) {
    was_lacking = true;
}
