#include "vm/code/code_region.h"

#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/support/low_memory.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SEGMENT_SHIFT = 6, SEGMENT_SIZE = 1 << SEGMENT_SHIFT, WRITES_PER_DROP = 128 };

typedef struct Gap {
    size_t offset, size;
} Gap;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint8_t *executable, *writable;
static _Atomic size_t region_size; /* 0 until the region exists. */
static uint32_t *owners;           /* The low address of each segment's CompiledCode. */
static Gap *gaps;                  /* Ascending, and never adjacent. */
static _Atomic size_t bytes_used, bytes_committed;

static void *checked_mapping(void *mapping) {
    if (mapping == MAP_FAILED)
        fatal("cannot map the region for compiled code: %s", strerror(errno));
    return mapping;
}

static void map_region(void) {
    size_t size = align_up(flags.code_region_size, (size_t)getpagesize());
    writable = checked_mapping(
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    void *place = low_reserve(size, "compiled code");
    executable = checked_mapping(mremap(writable, 0, size, MREMAP_MAYMOVE | MREMAP_FIXED, place));
    if (mprotect(executable, size, PROT_READ | PROT_EXEC) != 0)
        fatal("cannot make compiled code executable: %s", strerror(errno));
    owners = checked_calloc(size >> SEGMENT_SHIFT, sizeof *owners);
    arrput(gaps, ((Gap){0, size}));
    region_size = size;
}

uint8_t *code_region_allocate(size_t size) {
    size = align_up(size, SEGMENT_SIZE);
    uint8_t *start = NULL;
    pthread_mutex_lock(&lock);
    if (!executable)
        map_region();
    for (ptrdiff_t i = 0; i < arrlen(gaps) && !start; i++) {
        if (gaps[i].size < size)
            continue;
        start = executable + gaps[i].offset;
        gaps[i].offset += size;
        gaps[i].size -= size;
        if (gaps[i].offset > bytes_committed)
            bytes_committed = gaps[i].offset;
        bytes_used += size;
        if (gaps[i].size == 0)
            arrdel(gaps, i);
    }
    pthread_mutex_unlock(&lock);
    return start;
}

/* The pages stay when the writable view of them is dropped, and then count only once in the resident size.
 * Dropping it interrupts the other processors, so that is done seldom. */
void code_region_write(uint8_t *start, const void *bytes, size_t size) {
    static _Atomic unsigned writes;
    memcpy(writable + (start - executable), bytes, size);
    if (++writes % WRITES_PER_DROP == 0)
        madvise(writable, bytes_committed, MADV_DONTNEED);
}

static void merge_with_next(ptrdiff_t i) {
    if (i >= 0 && i + 1 < arrlen(gaps) && gaps[i].offset + gaps[i].size == gaps[i + 1].offset) {
        gaps[i].size += gaps[i + 1].size;
        arrdel(gaps, i + 1);
    }
}

void code_region_free(uint8_t *start, size_t size) {
    code_region_set_owner(start, size, NULL);
    /* perf's map has no way to say that an address has changed hands. */
    if (flags.write_perf_map)
        return;
    Gap gap = {(size_t)(start - executable), align_up(size, SEGMENT_SIZE)};
    pthread_mutex_lock(&lock);
    ptrdiff_t i = 0;
    while (i < arrlen(gaps) && gaps[i].offset < gap.offset)
        i++;
    arrins(gaps, i, gap);
    bytes_used -= gap.size;
    merge_with_next(i);
    merge_with_next(i - 1);
    pthread_mutex_unlock(&lock);
}

size_t code_region_bytes_used(void) {
    return bytes_used;
}

size_t code_region_bytes_committed(void) {
    return bytes_committed;
}

void code_region_set_owner(const uint8_t *start, size_t size, CompiledCode *owner) {
    size_t first = (size_t)(start - executable);
    for (size_t offset = first; offset < first + size; offset += SEGMENT_SIZE)
        owners[offset >> SEGMENT_SHIFT] = low_address(owner);
}

CompiledCode *code_returned_to(const void *return_address) {
    size_t size = region_size;
    /* A call that never returns may be the last instruction, so look at the byte before the address. */
    size_t offset = (uintptr_t)return_address - 1 - (uintptr_t)executable;
    return offset < size ? low_pointer(owners[offset >> SEGMENT_SHIFT]) : NULL;
}
