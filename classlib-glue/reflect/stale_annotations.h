/* A Method, Constructor or Field keeps its annotations as bytes, and parses them late, with the pool that its
 * class has then. So after a redefinition that renumbers a pool, those in the heap need new bytes. */
#pragma once

#include "vm/link/class.h"

/* Whether members that were reflected under `earlier` may have annotations that `later`'s pool would garble.
 */
bool annotations_go_stale(const ClassFile *earlier, const ClassFile *later);

/* `classes` is an stb_ds array. Stops the world to walk the heap. Leaves nothing pending. */
void stale_annotations_refresh(Thread *thread, Class **classes);
