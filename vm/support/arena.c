/* Chunks double in size up to a limit, so that small arenas stay small and large ones call malloc seldom. */
#include "vm/support/arena.h"

#include "vm/support/fatal.h"
#include "vm/support/sanitizer.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, FIRST_CHUNK_SIZE = 2 << 10, LARGEST_CHUNK_SIZE = 64 << 10 };

typedef struct ArenaChunk {
    struct ArenaChunk *previous;
    size_t size;
    char data[];
} ArenaChunk;

static char *add_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = checked_calloc(1, sizeof(ArenaChunk) + size);
    chunk->previous = arena->chunks;
    chunk->size = size;
    arena->chunks = chunk;
    poison(chunk->data, size);
    return chunk->data;
}

static void *alloc_in_new_chunk(Arena *arena, size_t size) {
    size_t chunk_size = arena->chunks ? 2 * arena->chunks->size : FIRST_CHUNK_SIZE;
    if (chunk_size > LARGEST_CHUNK_SIZE)
        chunk_size = LARGEST_CHUNK_SIZE;
    if (size > chunk_size / 2)
        return add_chunk(arena, size); /* The rest of the current chunk stays in use. */
    char *block = add_chunk(arena, chunk_size);
    arena->next = block + size;
    arena->end = block + chunk_size;
    return block;
}

static void *cut_block(Arena *arena, size_t size) {
    if (UNLIKELY(!arena->next || size > (size_t)(arena->end - arena->next)))
        return alloc_in_new_chunk(arena, size);
    void *block = arena->next;
    arena->next += size;
    return block;
}

void *arena_alloc(Arena *arena, size_t size) {
    void *block = cut_block(arena, align_up(size + RED_ZONE_SIZE, ALIGNMENT));
    unpoison(block, size);
    return block;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    return size ? memcpy(arena_alloc(arena, size), bytes, size) : NULL;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        free(chunk);
    }
    *arena = (Arena){0};
}
