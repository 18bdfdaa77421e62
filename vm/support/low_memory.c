/* Reservations go downwards from the top of low memory, around whatever an embedding program has mapped.
 * Metadata is cut from reserved chunks in size classes; a freed block waits for the next of its class. */
#include "vm/support/low_memory.h"

#include "vm/support/fatal.h"
#include "vm/support/sanitizer.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

enum {
    HIGHEST_ADDRESS = 0x7ff00000, /* AddressSanitizer's shadow memory starts just above. */
    LOWEST_ADDRESS = 16 << 20,
    PROBE_STEP = 1 << 20,
    CHUNK_SIZE = 16 << 20,
    ALIGNMENT_SHIFT = 4,
    /* Each doubling of the size has 2^STEPS_SHIFT classes, so rounding wastes at most a sixteenth. */
    STEPS_SHIFT = 4,
    SIZE_CLASS_COUNT = 32 << STEPS_SHIFT,
};

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uintptr_t lowest_reserved = HIGHEST_ADDRESS;
static char *chunk_next, *chunk_end;
static FreeBlock *free_blocks[SIZE_CLASS_COUNT];
static _Atomic size_t bytes_used;

static void *try_reserve(size_t size) {
    if (size > HIGHEST_ADDRESS)
        return NULL;
    size = align_up(size, PROBE_STEP);
    for (uintptr_t top = lowest_reserved; top >= LOWEST_ADDRESS + size; top -= PROBE_STEP) {
        void *region = mmap((void *)(top - size), size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
        if (region != MAP_FAILED) {
            lowest_reserved = (uintptr_t)region;
            return region;
        }
        if (errno != EEXIST)
            break;
    }
    return NULL;
}

void *low_reserve(size_t size, const char *purpose) {
    pthread_mutex_lock(&lock);
    void *region = try_reserve(size);
    pthread_mutex_unlock(&lock);
    if (!region)
        fatal_at_start("Could not reserve %zu kB of address space below 2 GB for %s", size >> 10, purpose);
    return region;
}

typedef struct SizeClass {
    size_t index, size;
} SizeClass;

static SizeClass size_class_of(size_t size) {
    size += RED_ZONE_SIZE;
    size_t last_byte = size ? size - 1 : 0;
    unsigned top_bit = 63 - __builtin_clzl(last_byte | 1 << (ALIGNMENT_SHIFT + STEPS_SHIFT));
    unsigned step_shift = top_bit - STEPS_SHIFT;
    size_t step = last_byte >> step_shift;
    return (SizeClass){.index = ((step_shift - ALIGNMENT_SHIFT) << STEPS_SHIFT) + step,
                       .size = (step + 1) << step_shift};
}

static void *cut_fresh_block(size_t size) {
    if (size > (size_t)(chunk_end - chunk_next)) {
        size_t chunk_size = align_up(size, CHUNK_SIZE);
        char *chunk = try_reserve(chunk_size);
        if (!chunk)
            return NULL;
        chunk_next = chunk;
        chunk_end = chunk + chunk_size;
    }
    void *block = chunk_next;
    chunk_next += size;
    return block;
}

void *low_alloc(size_t size) {
    if (size > HIGHEST_ADDRESS)
        return NULL;
    SizeClass size_class = size_class_of(size);
    pthread_mutex_lock(&lock);
    FreeBlock *reused = free_blocks[size_class.index];
    if (reused) {
        unpoison(reused, size_class.size);
        free_blocks[size_class.index] = reused->next;
    }
    void *block = reused ? reused : cut_fresh_block(size_class.size);
    if (block)
        bytes_used += size_class.size;
    pthread_mutex_unlock(&lock);
    if (reused)
        memset(block, 0, size_class.size);
    if (block)
        poison((char *)block + size, size_class.size - size);
    return block;
}

void low_free(void *block, size_t size) {
    if (!block)
        return;
    SizeClass size_class = size_class_of(size);
    FreeBlock *freed = block;
    pthread_mutex_lock(&lock);
    unpoison(freed, sizeof *freed);
    freed->next = free_blocks[size_class.index];
    poison(block, size_class.size);
    free_blocks[size_class.index] = freed;
    bytes_used -= size_class.size;
    pthread_mutex_unlock(&lock);
}

size_t low_bytes_used(void) {
    return bytes_used;
}
