/* Loading the back end, and keeping it from running while the process exits. */
#pragma once

#include "compiler/llvm/backend.h"

/* Loads it at the first call. If that fails, warns once and returns NULL. Needs the safe state. */
const Backend *backend_load(void);

/* Every use of the back end lies between these two, in the safe state. After backend_stop the first blocks.
 */
void backend_enter(void);
void backend_leave(void);

/* Waits until LLVM is idle, and keeps it so: exit() must not run LLVM's destructors under it. */
void backend_stop(void);
