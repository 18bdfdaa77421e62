/* The checks behind -XX:+VerifyHeap. The world is stopped, and a failure is fatal. */
#pragma once

#include "vm/object/object.h"

/* Before marking: an exact root is NULL or the start of an old or young object. */
void verify_root(const Object *root);

/* After a collection: marked objects refer only to marked ones. The roots are marked, so this proves that a
 * minor collection kept all that a full one would have kept. */
void verify_marks(void);
