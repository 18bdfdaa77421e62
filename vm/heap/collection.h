/* The pauses of the collector. The caller has stopped the world. `cause` is for the log. */
#pragma once

#include "vm/heap/heap.h"
#include "vm/heap/sizing.h"

extern Sizing heap_sizing;

void collections_initialize(void);

/* A minor collection. It also starts a marking cycle if one is due, or helps one that is behind. */
void collect_minor(const char *cause);

/* Collects everything in this one pause. */
void collect_full(const char *cause, bool clear_soft_references);

/* Collects everything in this pause if that is short, and otherwise makes sure that a cycle is under way. */
void collect_full_soon(const char *cause);

/* Starts a cycle, however small the heap. */
void collect_with_cycle(const char *cause);

/* Takes a cycle that is under way to its end, and gives libgc every empty block. */
void collect_all_that_is_pending(const char *cause);

/* For safepoint_run. The first gives a cycle one slice in which to end its marking. */
void collect_to_end_marking(void *unused);
void collect_when_idle(void *unused);

/* When the program will have run for as long as the last pause took. */
int64_t collection_earliest_pause(void);
