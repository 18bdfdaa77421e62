/* The one reservation that holds all of libgc's memory, the heap and its block headers alike. */
#pragma once

#include "vm/object/value.h"
#include "vm/support/sanitizer.h"

/* It lies above low memory, and must end before references run out of bits. AddressSanitizer keeps the shadow
 * of both from 2 to 6 GB. */
#define HEAP_RANGE_START ((uintptr_t)(IS_SANITIZED ? 6 : 2) << 30)
#define HEAP_RANGE_END ((uintptr_t)1 << (32 + REF_SHIFT))

extern uintptr_t heap_start; /* Of the reservation. */

/* Reserves room for a heap of `limit` bytes, or of as many as the range and the system allow.
 * Returns the limit that fits. */
size_t address_space_reserve(size_t limit);

/* Zeroed pages, or NULL when the reservation is used up. Callers take turns. */
void *address_space_take(size_t size);

bool address_space_contains(uintptr_t address);
