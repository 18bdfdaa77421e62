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

/* For a process that is about to dump core: leaves out the part that has never been used. */
void code_region_trim_core(void);

void code_region_set_owner(const uint8_t *start, size_t size, CompiledCode *owner);

/* NULL if the address is not in compiled code. Takes no lock. */
CompiledCode *code_at(const void *address);

/* A call that never returns may be the last instruction, so this looks at the byte before the address. */
static inline CompiledCode *code_returned_to(const void *return_address) {
    return code_at((const void *)((uintptr_t)return_address - 1));
}
