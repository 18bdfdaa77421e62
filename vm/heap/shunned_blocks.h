/* A word of a native stack that names no object now would keep whatever is allocated there later, for as long
 * as the word stays. So until the next collection, its block is given to no small object with references.
 * Large objects take no notice, and only a small share of the heap is ever shunned. */
#pragma once

#include "vm/support/basics.h"

/* The first two need the world stopped. */
void shunned_blocks_forget(void);
void shun_block_of(uintptr_t address);

bool block_is_shunned(const void *start);
