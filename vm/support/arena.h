/* Memory that is freed all at once. A zeroed Arena is empty and ready. Not thread-safe.
 * One that is given `next` and `end` uses that zeroed block first, and has no chunks until it is full. */
#pragma once

#include "vm/support/basics.h"

typedef struct Arena {
    struct ArenaChunk *chunks;
    char *next;
    char *end;
} Arena;

/* Zeroed, and aligned to 8 bytes. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size); /* NULL if the size is 0. */
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))
