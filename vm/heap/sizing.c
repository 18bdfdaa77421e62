/* The bounds keep a program that cannot be helped by more room, such as one whose objects all survive, from
 * taking it anyway. */
#include "vm/heap/sizing.h"

#include <sys/param.h>

enum {
    MEGABYTE = 1 << 20,
    SMALLEST_YOUNG = 4 * MEGABYTE,
    SMALLEST_GROWTH = 12 * MEGABYTE,
    USUAL_LARGEST = 64 * MEGABYTE,
    GROW_ABOVE_PERCENT = 3,
    SHRINK_BELOW_PERCENT = 1,
};

static size_t adapt(size_t size, Pace pace, size_t smallest, size_t largest) {
    if (pace.marking * 100 > pace.interval * GROW_ABOVE_PERCENT)
        size += size / 2;
    else if (pace.marking * 100 < pace.interval * SHRINK_BELOW_PERCENT)
        size -= size / 8;
    return MAX(smallest, MIN(size, largest));
}

static size_t free_bytes(const Sizing *sizing) {
    return sizing->limit - MIN(sizing->old_bytes, sizing->limit);
}

/* Near the limit the budget stops shrinking. The heap then runs out, which brings a full collection. */
static void set_young_budget(Sizing *sizing) {
    sizing->young_budget = MIN(sizing->young_target, MAX(free_bytes(sizing) / 2, sizing->limit / 32));
}

/* -Xms is memory that the user is glad to spend before any full collection. */
static void set_full_threshold(Sizing *sizing) {
    sizing->full_threshold = MAX(sizing->old_bytes + sizing->old_growth, sizing->initial / 3 * 2);
}

Sizing sizing_start(size_t initial, size_t limit) {
    Sizing sizing = {.initial = initial, .limit = limit, .old_growth = SMALLEST_GROWTH};
    sizing.young_target = MAX(SMALLEST_YOUNG, MIN(initial / 3, USUAL_LARGEST));
    set_young_budget(&sizing);
    set_full_threshold(&sizing);
    return sizing;
}

void sizing_after_minor(Sizing *sizing, size_t promoted_bytes, Pace pace) {
    sizing->old_bytes += promoted_bytes;
    size_t largest = MAX(USUAL_LARGEST, MAX(sizing->old_bytes / 4, sizing->initial / 3));
    sizing->young_target = adapt(sizing->young_target, pace, SMALLEST_YOUNG, largest);
    set_young_budget(sizing);
}

void sizing_after_full(Sizing *sizing, size_t live_bytes, Pace pace) {
    sizing->old_bytes = live_bytes;
    size_t smallest = MAX(SMALLEST_GROWTH, live_bytes / 2);
    sizing->old_growth = adapt(sizing->old_growth, pace, smallest, MAX(USUAL_LARGEST, live_bytes / 2 * 3));
    set_young_budget(sizing);
    set_full_threshold(sizing);
}

int64_t sizing_soft_idle_milliseconds(const Sizing *sizing) {
    return (int64_t)(free_bytes(sizing) / MEGABYTE) * 1000;
}
