/* The heap's initial and maximum size, from the flags and the machine. */
#pragma once

/* Reserves the address space, and writes the sizes that hold back to the flags. */
void heap_limits_settle(void);
