/* What each loader has defined and initiated. Reading takes no lock; adding needs the hierarchy lock. */
#pragma once

#include "vm/link/loader.h"

void loader_start_boot(void);

/* Enters the monitor of a loader that is not parallel capable, which expects one caller at a time. */
bool loader_needs_lock(const Loader *loader);
void loader_lock(Thread *thread, const Loader *loader);
void loader_unlock(Thread *thread, const Loader *loader);

/* Adds the class to its defining loader's list. It stays there until a full collection finds its mirror dead.
 */
void loader_add_defined(Class *class);

/* Records `loader` as an initiating loader of the class, whose name it does not know yet. The loader
 * then keeps the class alive. */
void loader_add_initiated(Loader *loader, Class *class);

/* The rest need the world stopped. */

void loaders_for_each(void (*visit)(Loader *loader, void *context), void *context);

/* Takes the classes that are unloading off their lists, and frees the loaders that are. */
void loaders_drop_unloading(void);
