/* How large the young generation is, and when and how the old one is collected. Plain arithmetic on what
 * past collections cost. */
#pragma once

#include "vm/support/basics.h"

typedef struct SizingGoals {
    size_t initial, limit;
    int64_t pause_nanoseconds;
    int processor_count;
} SizingGoals;

typedef struct Sizing {
    SizingGoals goals;
    size_t old_bytes;    /* Found live by the last full collection, or promoted since. */
    size_t live_bytes;   /* The first of those. */
    size_t young_target; /* What the young generation would be in an endless heap, */
    size_t young_budget; /* and what it may be. */
    size_t old_growth, full_threshold;
    size_t old_at_cycle_start, promoted_in_cycle;
    int64_t minor_cost,
        full_cost;     /* Recent averages; the second only of those done in place of minor ones. */
    bool most_survive; /* Of the young objects, last time, or so it seems at first. They then lie close
                          together without moving. */
    int fulls_left;    /* To be done in place of minor ones. */
} Sizing;

/* The time that a collection took, and the time since the one of its kind before it. */
typedef struct Pace {
    int64_t cost, interval;
} Pace;

Sizing sizing_start(SizingGoals goals);
void sizing_after_minor(Sizing *sizing, size_t promoted_bytes, Pace pace, size_t thread_count);
void sizing_after_full(Sizing *sizing, size_t live_bytes, Pace pace);
void sizing_when_idle(Sizing *sizing);

/* Whether a full collection is due, and whether it is short enough to stop the world for. */
bool sizing_wants_full(const Sizing *sizing);
bool sizing_full_is_short(const Sizing *sizing);

void sizing_start_cycle(Sizing *sizing);

/* Whether a cycle that has marked this much will run out of heap before it ends, at its present rate. */
bool sizing_cycle_is_behind(const Sizing *sizing, size_t marked_bytes);

/* How long an unused soft reference is kept. */
int64_t sizing_soft_idle_milliseconds(const Sizing *sizing);
