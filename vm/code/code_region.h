/* The one region that holds compiled code. It is in low memory and never writable; code is written through
 * a second mapping of the same pages. Thread-safe. */
#pragma once

#include "vm/support/basics.h"

typedef struct CompiledCode CompiledCode;

/* Aligned to a cache line. NULL if the region is full. */
uint8_t *code_region_allocate(size_t size);
void code_region_write(uint8_t *start, const void *bytes, size_t size);
void code_region_free(uint8_t *start, size_t size);

size_t code_region_bytes_used(void);
size_t code_region_bytes_committed(void); /* Up to the end of the highest code that there has been. */

void code_region_set_owner(const uint8_t *start, size_t size, CompiledCode *owner);

/* The code whose call returns to this address, or NULL if it is not compiled code's. Takes no lock. */
CompiledCode *code_returned_to(const void *return_address);
