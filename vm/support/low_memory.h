/* Memory below 2 GB. Classes, methods, the card table and compiled code live there, so that an object's
 * header can hold its class's address and machine code can name any of them in 32 bits. */
#pragma once

#include "vm/support/basics.h"

/* Reserves readable, writable, page-aligned address space that costs nothing until touched. */
void *low_reserve(size_t size, const char *purpose);

/* Zeroed and aligned to 16 bytes; NULL when the metadata region is full. Thread-safe. */
void *low_alloc(size_t size);
void low_free(void *block, size_t size);
size_t low_bytes_used(void);

static inline uint32_t low_address(const void *pointer) {
    return (uint32_t)(uintptr_t)pointer;
}

static inline void *low_pointer(uint32_t address) {
    return (void *)(uintptr_t)address;
}
