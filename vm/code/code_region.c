#include "vm/code/code_region.h"

#include "vm/code/debugger_table.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/support/low_memory.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SEGMENT_SIZE = 1 << CODE_SEGMENT_SHIFT, WRITES_PER_DROP = 128 };

typedef struct Gap {
    size_t offset, size;
} Gap;

CodeIndex code_index;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint8_t *writable;
static Gap *gaps; /* Ascending, and never adjacent. */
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
    code_index.start = checked_mapping(mremap(writable, 0, size, MREMAP_MAYMOVE | MREMAP_FIXED, place));
    if (mprotect(code_index.start, size, PROT_READ | PROT_EXEC) != 0)
        fatal("cannot make compiled code executable: %s", strerror(errno));
    code_index.owners = checked_calloc(size >> CODE_SEGMENT_SHIFT, sizeof *code_index.owners);
    arrput(gaps, ((Gap){0, size}));
    code_index.size = size;
}

uint8_t *code_region_allocate(size_t size) {
    size = align_up(size, SEGMENT_SIZE);
    uint8_t *start = NULL;
    pthread_mutex_lock(&lock);
    if (!code_index.start)
        map_region();
    for (ptrdiff_t i = 0; i < arrlen(gaps) && !start; i++) {
        if (gaps[i].size < size)
            continue;
        start = code_index.start + gaps[i].offset;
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
    memcpy(writable + (start - code_index.start), bytes, size);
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
    Gap gap = {(size_t)(start - code_index.start), align_up(size, SEGMENT_SIZE)};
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

/* To dump a shared page, Linux would first allocate it. */
void code_region_trim_core(void) {
    size_t size = code_index.size, kept = align_up(bytes_committed, (size_t)getpagesize());
    madvise(writable, size, MADV_DONTDUMP);
    madvise(code_index.start + kept, size - kept, MADV_DONTDUMP);
}

void code_region_set_owner(const uint8_t *start, size_t size, CompiledCode *owner) {
    size_t first = (size_t)(start - code_index.start);
    for (size_t offset = first; offset < first + size; offset += SEGMENT_SIZE)
        code_index.owners[offset >> CODE_SEGMENT_SHIFT] = low_address(owner);
}

CompiledCode *code_at(const void *address) {
    size_t size = code_index.size;
    size_t offset = (uintptr_t)address - (uintptr_t)code_index.start;
    return offset < size ? low_pointer(code_index.owners[offset >> CODE_SEGMENT_SHIFT]) : NULL;
}
