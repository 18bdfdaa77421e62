/* A full collection spread over time: it marks and sweeps the old generation while the program runs, and
 * minor collections go on in between.
 *
 * It is an incremental-update collector, and the card table is its barrier too. Each minor collection hands
 * it what the repainted objects on dirty cards refer to. Survivors get the old colour, and are traced like
 * the rest. Marking is complete when a pause, with the roots added again, leaves nothing to trace.
 *
 * Its work is done by a thread in the Java state, or with the world stopped, so it needs no lock. */
#pragma once

#include "vm/heap/tracer.h"

typedef struct Thread Thread;

typedef enum CyclePhase { CYCLE_IDLE, CYCLE_MARKING, CYCLE_SWEEPING } CyclePhase;

CyclePhase cycle_phase(void);

/* NULL unless it is marking. */
Tracer *cycle_tracer(void);

/* Does a short piece of work. Returns false if there is none, or what is left needs a pause. */
bool cycle_advance(void);

/* Returns once the marker no longer uses anything that it read before the call. */
void cycle_await_marker(Thread *thread);

/* The rest need the world stopped. */

/* After a minor collection's marking: follows the young objects that have moved, and forgets the dead. */
void cycle_follow_young(void);

/* These follow a minor collection in the same pause. */
void cycle_start(int64_t soft_idle_milliseconds);
bool cycle_mark_until(int64_t deadline); /* Returns whether marking is complete. */

/* Declares what was not reached dead. The tracer can still revive objects, until the sweep starts. */
void cycle_end_marking(void);
void cycle_start_sweep(void);
void cycle_finish_sweep(void);

/* For a collection that clears all marks. */
void cycle_abandon(void);
