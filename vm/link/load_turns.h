/* One thread at a time asks a loader that is not parallel capable for a given name. The loader's lock is not
 * enough for that: such a loader may wait on itself, as some do to avoid deadlock.
 * Both functions need that lock (loader_lock), and do nothing for other loaders. */
#pragma once

#include "vm/link/loader.h"

/* It lies on its thread's stack. */
typedef struct LoadTurn {
    struct LoadTurn *next;
    const Thread *thread;
    const Symbol *name;
    bool is_awaited;
} LoadTurn;

/* Fails, with an exception pending, only if one was sent to the thread. The turn has then not begun. */
MUST_CHECK bool load_turn_begin(Thread *thread, Loader *loader, const Symbol *name, LoadTurn *turn);
void load_turn_end(Thread *thread, Loader *loader, LoadTurn *turn);
