/* The Boehm collector, as Lungo drives it. It owns the heap's blocks and mark bits, and runs the full
 * collections. It never collects unasked, finds no root of its own, knows no thread and sends no signal. */
#pragma once

#include "vm/heap/libgc_blocks.h"

/* The address space must have been reserved. */
void libgc_start(size_t limit, int marker_count);

/* The free cells of one block, zeroed and linked, or NULL if the heap is full. They may be larger than asked.
 */
void *libgc_take_cells(CellKind kind, size_t size);

/* Zeroed blocks for one object, or NULL if the heap is full. `size` is a multiple of BLOCK_SIZE. */
void *libgc_take_large(size_t size);
void libgc_free_large(void *start);

typedef struct FullCollection {
    void (*mark)(void);          /* Called many times, by all markers at once, with the marks cleared. */
    void (*after_marking)(void); /* Called before anything is freed; it may mark more. */
    bool in_parallel;            /* Starts the marker threads, which then serve every later collection. */
} FullCollection;

/* Frees all that is left unmarked. The marks stay set. The world is stopped. */
void libgc_collect(const FullCollection *collection);

/* The end of the highest block that was ever taken. */
uintptr_t libgc_used_end(void);

/* The limit, less the idle blocks whose pages have gone back to the system. */
size_t libgc_mapped_bytes(void);
