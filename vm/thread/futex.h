/* Sleeping on a word of memory. A wait may end early for no reason, so callers check their condition again.
 */
#pragma once

#include "vm/support/clock.h"

typedef struct Deadline {
    int64_t nanoseconds; /* INT64_MAX for never. */
    bool is_wall_clock;
} Deadline;

#define NO_DEADLINE ((Deadline){.nanoseconds = INT64_MAX})

/* These saturate, and take times that are not negative. */
int64_t milliseconds_to_nanoseconds(int64_t milliseconds);
Deadline deadline_after(int64_t nanoseconds);

/* Sleeps if the word still holds `expected`. Returns false if the deadline has passed. */
bool futex_wait(_Atomic uint32_t *word, uint32_t expected, Deadline deadline);

void futex_wake_one(_Atomic uint32_t *word);
void futex_wake_all(_Atomic uint32_t *word);
