#include "vm/heap/alias_fence.h"

#include "vm/object/value.h"

#include <sys/auxv.h>
#include <sys/mman.h>

#define PERIOD ((uintptr_t)1 << 32)

enum { MAPPING_PERIODS = 4, FENCE_COUNT = MAPPING_PERIODS + 1, PAGE_SIZE_BYTES = 4096 };

/* The highest address with that low half that is not above `address`. */
static char *alias_below(uintptr_t address, uint32_t low_half) {
    return (char *)(address - (uint32_t)(address - low_half));
}

bool alias_fence_raise(uintptr_t start, size_t size) {
    uint32_t low_half = (uint32_t)(start >> REF_SHIFT);
    size_t length = align_up(size >> REF_SHIFT, PAGE_SIZE_BYTES);
    /* Mappings grow down from the dynamic linker, and malloc's first arena up from the executable. */
    char *fences[FENCE_COUNT] = {alias_below(getauxval(AT_PHDR) + PERIOD - length, low_half)};
    for (int i = 0; i < MAPPING_PERIODS; i++)
        fences[i + 1] = alias_below(getauxval(AT_BASE) - i * PERIOD, low_half);

    for (int i = 0; i < FENCE_COUNT; i++) {
        if (mmap(fences[i], length, PROT_NONE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0) == MAP_FAILED) {
            while (i-- > 0)
                munmap(fences[i], length);
            return false;
        }
    }
    return true;
}
