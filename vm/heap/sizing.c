/* A generation grows while collecting it takes much of the time, and shrinks while it takes little. The
 * bounds keep a program that cannot be helped by more room, such as one whose objects all survive, from
 * taking it. */
#include "vm/heap/sizing.h"

#include <sys/param.h>

enum {
    MEGABYTE = 1 << 20,
    SMALLEST_YOUNG = 4 * MEGABYTE,
    YOUNG_PER_THREAD = 256 << 10, /* Each holds some blocks, and takes one of every size that it allocates. */
    LARGEST_YOUNG_PER_PROCESSOR = 32 * MEGABYTE,
    SMALLEST_GROWTH = 12 * MEGABYTE,
    USUAL_LARGEST = 64 * MEGABYTE,
    GROW_ABOVE_PERCENT = 3,
    SHRINK_BELOW_PERCENT = 1,
    FAST_ALLOCATION_FACTOR = 3,
    FEW_SURVIVORS = 32, /* One in so many. */
    SHORT_FULL_BYTES = 24 * MEGABYTE,
    FULLS_BETWEEN_TRIALS = 32,
    AVERAGE_WEIGHT = 8,
    STOP_NANOSECONDS = 200000, /* What it costs to stop and wake other threads, beyond the pause itself. */
    LEAST_FULL_NANOSECONDS = 2000000,
    /* A cautious guess at marking speed, for keeping within the pause goal. */
    NANOSECONDS_PER_KILOBYTE = 1000,
};

static size_t adapt(size_t size, Pace pace, size_t smallest, size_t largest) {
    if (pace.cost * 100 > pace.interval * GROW_ABOVE_PERCENT)
        size += size / 2;
    else if (pace.cost * 100 < pace.interval * SHRINK_BELOW_PERCENT)
        size -= size / 8;
    return MAX(smallest, MIN(size, largest));
}

static size_t room_above(const Sizing *sizing, size_t bytes) {
    return sizing->goals.limit - MIN(bytes, sizing->goals.limit);
}

static size_t largest_young(const Sizing *sizing) {
    return MAX(USUAL_LARGEST, (size_t)sizing->goals.processor_count * LARGEST_YOUNG_PER_PROCESSOR);
}

/* Where little survives, a collection costs the same whatever the size. A program that allocates very fast
 * then gets past the usual bound, as far as it takes to bring the cost down. */
static size_t largest_useful_young(const Sizing *sizing, size_t promoted_bytes, Pace pace) {
    size_t usual = largest_young(sizing);
    if (promoted_bytes > sizing->young_budget / FEW_SURVIVORS)
        return usual;
    double percent = 100 * (double)MIN(pace.cost, sizing->minor_cost) / (double)MAX(pace.interval, 1);
    size_t enough = (size_t)((double)sizing->young_budget * percent / GROW_ABOVE_PERCENT);
    return MAX(usual, MIN(enough, FAST_ALLOCATION_FACTOR * usual));
}

/* Near the limit the budget stops shrinking. The heap then runs out, which brings a full collection. */
static void set_young_budget(Sizing *sizing) {
    size_t affordable = MAX(room_above(sizing, sizing->old_bytes) / 2, sizing->goals.limit / 32);
    sizing->young_budget = MIN(sizing->young_target, affordable);
}

/* -Xms is memory that the user is glad to spend before any full collection. But a cycle must start while
 * there is room for what is promoted during it. */
static void set_full_threshold(Sizing *sizing) {
    size_t wanted = MAX(sizing->live_bytes + sizing->old_growth, sizing->goals.initial / 3 * 2);
    size_t room = room_above(sizing, sizing->live_bytes);
    size_t reserve = MAX(room / 2, MIN(room / 8 * 7, 2 * sizing->promoted_in_cycle + sizing->young_target));
    sizing->full_threshold = MIN(wanted, sizing->goals.limit - reserve);
}

Sizing sizing_start(SizingGoals goals) {
    Sizing sizing = {.goals = goals, .old_growth = SMALLEST_GROWTH, .most_survive = true};
    sizing.young_target = MAX(SMALLEST_YOUNG, MIN(goals.initial / 3, largest_young(&sizing)));
    set_young_budget(&sizing);
    set_full_threshold(&sizing);
    return sizing;
}

static size_t markable_in_a_pause(const Sizing *sizing) {
    return (size_t)(sizing->goals.pause_nanoseconds / NANOSECONDS_PER_KILOBYTE) << 10;
}

static int64_t averaged(int64_t average, int64_t cost) {
    return average + (cost - average) / AVERAGE_WEIGHT;
}

/* One dead old object can keep a whole chain of young ones, and the chain's end is then the next such object.
 * So where little is live, full collections can be the cheaper kind. A trial of them that fails is forgotten
 * only slowly. */
static bool fulls_look_cheaper(Sizing *sizing) {
    sizing->full_cost -= sizing->full_cost / FULLS_BETWEEN_TRIALS;
    int64_t guess =
        (int64_t)(sizing->live_bytes >> 10) * NANOSECONDS_PER_KILOBYTE / 3 + LEAST_FULL_NANOSECONDS;
    return sizing->minor_cost > MAX(guess, sizing->full_cost) &&
           sizing->old_bytes <= MIN(sizing->live_bytes + 2 * sizing->young_budget,
                                    markable_in_a_pause(sizing) + sizing->young_budget);
}

static void try_fulls(Sizing *sizing) {
    sizing->fulls_left = FULLS_BETWEEN_TRIALS;
    sizing->full_cost = 0;
}

/* A cycle keeps the chains that grow while it runs. If it kept little else, little is truly live. */
static bool cycle_kept_only_chains(const Sizing *sizing, size_t live_bytes) {
    return live_bytes / 8 * 7 <= sizing->promoted_in_cycle && live_bytes <= 2 * markable_in_a_pause(sizing) &&
           sizing->full_cost < sizing->minor_cost;
}

void sizing_after_minor(Sizing *sizing, size_t promoted_bytes, Pace pace, size_t thread_count) {
    pace.cost += thread_count > 1 ? STOP_NANOSECONDS : 0;
    sizing->old_bytes += promoted_bytes;
    sizing->minor_cost = averaged(sizing->minor_cost, pace.cost);
    if (!sizing->old_at_cycle_start && fulls_look_cheaper(sizing))
        try_fulls(sizing);
    size_t largest = largest_useful_young(sizing, promoted_bytes, pace);
    size_t smallest = MIN(MAX(SMALLEST_YOUNG, thread_count * YOUNG_PER_THREAD), largest);
    /* Aim below the goal, since pauses vary. */
    if (pace.cost > sizing->goals.pause_nanoseconds / 2)
        sizing->young_target = MAX(smallest, sizing->young_target / 3 * 2);
    else if (pace.cost <= sizing->goals.pause_nanoseconds / 3)
        sizing->young_target = adapt(sizing->young_target, pace, smallest, largest);
    set_young_budget(sizing);
}

void sizing_after_full(Sizing *sizing, size_t live_bytes, Pace pace) {
    if (sizing->fulls_left > 0) {
        /* Full collections get a larger young generation, and so are fewer. */
        int64_t cost = pace.cost / 2;
        sizing->full_cost = sizing->full_cost ? averaged(sizing->full_cost, cost) : cost;
        sizing->fulls_left = sizing->full_cost < sizing->minor_cost ? sizing->fulls_left - 1 : 0;
        /* What made minor collections costly may have passed, so they get another chance. */
        if (sizing->fulls_left == 0)
            sizing->minor_cost = MIN(sizing->minor_cost, sizing->full_cost);
        sizing->young_target = adapt(sizing->young_target, pace, SMALLEST_YOUNG, 2 * largest_young(sizing));
    } else {
        size_t smallest = MAX(SMALLEST_GROWTH, live_bytes / 2);
        sizing->old_growth = adapt(sizing->old_growth, pace, smallest, MAX(USUAL_LARGEST / 2, live_bytes));
    }
    if (sizing->old_at_cycle_start) {
        sizing->promoted_in_cycle = sizing->old_bytes - sizing->old_at_cycle_start;
        if (cycle_kept_only_chains(sizing, live_bytes))
            try_fulls(sizing);
    }
    sizing->old_at_cycle_start = 0;
    sizing->old_bytes = sizing->live_bytes = live_bytes;
    set_young_budget(sizing);
    set_full_threshold(sizing);
}

void sizing_when_idle(Sizing *sizing) {
    sizing->young_target = SMALLEST_YOUNG;
    set_young_budget(sizing);
}

bool sizing_wants_full(const Sizing *sizing) {
    return sizing->fulls_left > 0 || sizing->old_bytes > sizing->full_threshold;
}

bool sizing_full_is_short(const Sizing *sizing) {
    return sizing->fulls_left > 0 || sizing->old_bytes <= MIN(SHORT_FULL_BYTES, markable_in_a_pause(sizing));
}

void sizing_start_cycle(Sizing *sizing) {
    sizing->old_at_cycle_start = MAX(sizing->old_bytes, 1);
}

/* The cycle may use most of the room that it started with, but no more than doubles the old generation. */
bool sizing_cycle_is_behind(const Sizing *sizing, size_t marked_bytes) {
    size_t start = sizing->old_at_cycle_start, promoted = sizing->old_bytes - start;
    size_t room = MIN(room_above(sizing, start + sizing->young_budget) / 4 * 3, MAX(start, USUAL_LARGEST));
    double work = (double)(start + promoted);
    return (double)promoted > (double)room * ((double)marked_bytes / work + 0.25);
}

int64_t sizing_soft_idle_milliseconds(const Sizing *sizing) {
    return (int64_t)(room_above(sizing, sizing->old_bytes) / MEGABYTE) * 1000;
}
