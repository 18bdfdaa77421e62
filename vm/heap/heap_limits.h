/* The heap's initial and maximum size, from the flags and the machine. */
#pragma once

#include <stddef.h>

/* The memory of which the default sizes are shares: -XX:MaxRAM, or the container's, or the machine's. */
size_t heap_limits_memory(void);

/* Reserves the address space, and writes the sizes that hold back to the flags. */
void heap_limits_settle(void);
