/* Gathering the roots of a collection. The world is stopped, and no mark has changed yet. */
#pragma once

#include "vm/heap/tracer.h"

void roots_gather(Tracer *tracer);

/* Hands what heap_keep_until_full was given to each tracer that is not NULL, and forgets it. A cycle needs it
 * too, since it may have passed the holder of that edge already. */
void roots_take_newly_kept(Tracer *minor, Tracer *cycle);

/* For tools that inspect the heap. These mark nothing, and give an stb_ds array in which an object may
 * repeat: of what `visit` reports, or of all that roots_gather finds for a full collection. */
typedef struct RootVisitor RootVisitor;
Object **roots_found_by(void (*visit)(RootVisitor *visitor, void *context), void *context);
Object **roots_of_full_collection(void);
