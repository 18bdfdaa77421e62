/* Marking on several threads while the world is stopped. */
#pragma once

#include "vm/heap/tracer.h"

#define NO_TIME_LIMIT INT64_MAX

/* Runs the tracer until it has nothing left, and returns true, or until the monotonic deadline. The calling
 * thread marks alone unless there turns out to be enough work to share. */
bool mark_in_parallel(Tracer *tracer, int64_t deadline);

/* Once a tracer that moves has nothing more to do. */
void markers_close_destinations(void);
