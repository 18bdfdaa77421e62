/* Finding a class that an earlier run saw in a profile, where no constant pool leads to it. The match is a
 * guess, so it is good only for code that tests for the class. The index is built when it is first used.
 * Thread-safe; nothing here stops or throws. */
#pragma once

#include "vm/link/fingerprint.h"

typedef struct Likeness {
    uint64_t lasting_name;
    Digest fingerprint;
    uint64_t rank; /* Among the classes that agree in both, in the order of their definition. */
} Likeness;

/* Where `near` has defined any such classes, only those count. */
Likeness likeness_of(const Class *class, const Loader *near);
Class *lookalike_find(Likeness likeness, const Loader *near); /* Or NULL. */

/* For each class that is defined, and when any are about to be freed. */
void lookalikes_add(Class *class);
void lookalikes_forget(void);
