/* Storage for the hash tables that threads in the Java state read with no lock. A look-up reaches no
 * safepoint, so what a growing table has left can be freed once the world has stopped. */
#pragma once

#include <ck_malloc.h>

extern struct ck_malloc table_storage;

/* The world is stopped. */
void table_storage_free_outgrown(void);
