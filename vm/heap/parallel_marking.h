/* Sharing one trace of the whole heap among libgc's markers. */
#pragma once

#include "vm/heap/tracer.h"

/* The stack of `shared` is the work. Its other members gather the markers' results. */
void parallel_marking_begin(Tracer *shared);

/* Marks until no thread has work left. Any number of threads may call it, at any time. */
void parallel_marking_join(void);
