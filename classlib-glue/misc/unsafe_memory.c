/* Unsafe's native memory, and its copies and fills. The Java side has checked the arguments, and that any
 * object involved is a primitive array. */
#include "classlib-glue/misc/unsafe.h"
#include "classlib-glue/routines/routines.h"
#include "vm/object/elements_move.h"
#include "vm/support/flags.h"
#include "vm/thread/mapping_faults.h"

#include <emmintrin.h>
#include <stdlib.h>

/* -XX:MallocMaxTestWords limits the sum of all requests, so that a program can try out its handling of
 * failure. */
static bool may_allocate(size_t size) {
    static _Atomic uint64_t granted_words;
    if (LIKELY(!flags.unsafe_word_limit))
        return true;
    uint64_t words = size / sizeof(void *);
    if (granted_words + words > (uint64_t)flags.unsafe_word_limit)
        return false;
    granted_words += words;
    return true;
}

ROUTINE(ROUTINE_WRITES, UNSAFE, "allocateMemory0", "(J)J", allocate, Ref unsafe, size_t size) {
    return may_allocate(size) ? (intptr_t)malloc(size) : 0;
}

BUILTIN(UNSAFE, "allocateMemory0", "(J)J", allocate_memory) {
    return long_value(allocate(arguments[0].ref, (size_t)arguments[1].j));
}

BUILTIN(UNSAFE, "reallocateMemory0", "(JJ)J", reallocate_memory) {
    size_t size = (size_t)arguments[2].j;
    return long_value(may_allocate(size) ? (intptr_t)realloc((void *)arguments[1].j, size) : 0);
}

ROUTINE(ROUTINE_WRITES, UNSAFE, "freeMemory0", "(J)V", release, Ref unsafe, void *block) {
    free(block);
    return 0;
}

BUILTIN(UNSAFE, "freeMemory0", "(J)V", free_memory) {
    return long_value(release(arguments[0].ref, (void *)arguments[1].j));
}

/* Each store starts and ends on the boundary of any element that the place and size are aligned for.
 * memset promises no such thing. */
__attribute__((no_builtin)) static void elements_fill(char *target, size_t size, char byte) {
    const __m128i pattern = _mm_set1_epi8(byte);
    for (; size >= sizeof pattern; size -= sizeof pattern, target += sizeof pattern)
        _mm_storeu_si128((__m128i_u *)target, pattern);
    elements_move(target, &pattern, size);
}

BUILTIN(UNSAFE, "setMemory0", PLACE "JB)V", set_memory) {
    elements_fill(unsafe_place(&arguments[1]), (size_t)arguments[3].j, (char)arguments[4].i);
    return VOID_VALUE;
}

/* After a fault on a mapped file this routine and the next decline, so that the builtin throws at once. */
ROUTINE(ROUTINE_WRITES, UNSAFE, "setMemory0", PLACE "JB)V", fill, Ref unsafe, Ref target, int64_t offset,
        size_t size, int32_t byte) {
    if (!thread_has_faulted(thread_current()))
        elements_fill(unsafe_place((Value[]){{.ref = target}, {.j = offset}}), size, (char)byte);
    return thread_has_faulted(thread_current()) ? ROUTINE_DECLINES : 0;
}

BUILTIN(UNSAFE, "copyMemory0", PLACE "Ljava/lang/Object;JJ)V", copy_memory) {
    elements_move(unsafe_place(&arguments[3]), unsafe_place(&arguments[1]), (size_t)arguments[5].j);
    return VOID_VALUE;
}

ROUTINE(ROUTINE_WRITES, UNSAFE, "copyMemory0", PLACE "Ljava/lang/Object;JJ)V", copy, Ref unsafe, Ref source,
        int64_t source_offset, Ref target, int64_t target_offset, size_t size) {
    if (!thread_has_faulted(thread_current()))
        elements_move(unsafe_place((Value[]){{.ref = target}, {.j = target_offset}}),
                      unsafe_place((Value[]){{.ref = source}, {.j = source_offset}}), size);
    return thread_has_faulted(thread_current()) ? ROUTINE_DECLINES : 0;
}

static void copy_swapped(char *target, const char *source, size_t element_size) {
    switch (element_size) {
    case 2: *(volatile uint16_t *)target = __builtin_bswap16(*(const volatile uint16_t *)source); break;
    case 4: *(volatile uint32_t *)target = __builtin_bswap32(*(const volatile uint32_t *)source); break;
    default: *(volatile uint64_t *)target = __builtin_bswap64(*(const volatile uint64_t *)source); break;
    }
}

BUILTIN(UNSAFE, "copySwapMemory0", PLACE "Ljava/lang/Object;JJJ)V", copy_swap_memory) {
    const char *source = unsafe_place(&arguments[1]);
    char *target = unsafe_place(&arguments[3]);
    size_t size = (size_t)arguments[5].j, element_size = (size_t)arguments[6].j;
    bool backwards = (uintptr_t)target - (uintptr_t)source < size;
    for (size_t done = 0; done < size; done += element_size) {
        size_t offset = backwards ? size - element_size - done : done;
        copy_swapped(target + offset, source + offset, element_size);
    }
    return VOID_VALUE;
}

/* Writing cache lines back to persistent memory. */
BUILTIN(UNSAFE, "writeback0", "(J)V", write_back) {
    _mm_clflush((const void *)arguments[1].j);
    return VOID_VALUE;
}

BUILTIN(UNSAFE, "writebackPreSync0", "()V", order_write_backs) {
    _mm_mfence();
    return VOID_VALUE;
}
BUILTIN_ROW(UNSAFE, "writebackPostSync0", "()V", order_write_backs);
