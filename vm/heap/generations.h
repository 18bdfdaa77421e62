/* The two generations, as monitoring shows them. They share the heap's blocks, so neither has a size of its
 * own: its capacity is the size at which it is next collected. Any thread may ask, at any time. */
#pragma once

#include "vm/support/basics.h"

typedef struct Generation {
    size_t used, capacity;
} Generation;

Generation young_generation(void);
Generation old_generation(void);
