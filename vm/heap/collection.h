/* One collection from start to end. The caller has stopped the world. */
#pragma once

#include "vm/heap/heap.h"
#include "vm/heap/sizing.h"

extern Sizing heap_sizing;

void collections_initialize(void);

/* `cause` is for the log. */
void collect_minor(const char *cause);
void collect_full(const char *cause, bool clear_soft_references);
