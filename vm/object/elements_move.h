/* Copying memory that other threads may be reading or writing. */
#pragma once

#include "vm/support/basics.h"

/* As memmove, but it never tears an element of 2, 4 or 8 bytes, given that both addresses and `bytes` are
 * multiples of that size. It marks no card. */
void elements_move(void *to, const void *from, size_t bytes);
