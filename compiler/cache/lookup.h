/* Installing code that an earlier run has left, on the thread that wants it. */
#pragma once

#include "compiler/ir/graph.h"

typedef enum Lookup {
    LOOKUP_FOUND_NOTHING,
    LOOKUP_MUST_WAIT, /* There is code, whose conditions may hold later. */
    LOOKUP_INSTALLED,
} Lookup;

/* Tries the versions that have not been installed before, the newest first. `warmth` is the work that the
 * method has done so far, in calls. May stop at a safepoint. */
Lookup lookup_code(Thread *thread, RegisterCode *code, int32_t loop_position, uint64_t warmth);

void lookup_forget_unloading(void);
