/* The Boehm collector, as Lungo drives it. It owns the heap's blocks and marks, and runs a full collection
 * when asked to. It finds no root of its own, knows no thread and sends no signal. */
#pragma once

#include "vm/heap/libgc_blocks.h"

/* The address space must have been reserved. */
void libgc_start(size_t limit);

/* An unmarked block, to be given a format; NULL if the heap is full. */
BlockHeader *libgc_take_block(void);

/* Zeroed blocks for one object, or NULL if the heap is full. `size` is a multiple of BLOCK_SIZE. */
void *libgc_take_large(size_t size);

/* Gives back a block of cells or a large object. */
void libgc_free(BlockHeader *header);

/* Clears all marks, calls `mark`, and frees the blocks that are left with none. The world is stopped. */
void libgc_collect(void (*mark)(void));

/* Gives the pages of free blocks back to the system. */
void libgc_release_free_pages(void);

/* The end of the highest block that was ever taken. */
uintptr_t libgc_used_end(void);

/* The most that has been in use at once since pages were last given back. */
size_t libgc_committed_bytes(void);

/* How long libgc's lock has been held in all, collections apart. Counted only under -XX:+TimeHeapLock. */
int64_t libgc_locked_nanoseconds(void);
