/* Going through the old blocks after full marking: dead marks are cleared, empty blocks go back to libgc, and
 * those with room go to the nursery. An unswept block is in no pool, so threads may allocate meanwhile. */
#pragma once

#include "vm/support/basics.h"

/* The world is stopped, and every survivor is marked. */
void sweep_begin(void);

/* Sweeps up to that many blocks, and returns whether all are done. For one thread at a time. */
bool sweep_some(size_t block_count);

/* Gives the nursery the blocks found so far. The world is stopped. */
void sweep_deliver(void);
