/* The objects that the library makes while it starts the module system, kept in the cache folder. A run that
 * finds no archive for its options writes one. Both functions fail with an exception pending. */
#pragma once

#include "vm/support/basics.h"

typedef struct Thread Thread;

/* Before System.initPhase2, and after it. */
MUST_CHECK bool boot_archive_restore(Thread *thread);
MUST_CHECK bool boot_archive_save(Thread *thread);
