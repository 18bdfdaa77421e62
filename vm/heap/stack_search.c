/* Addresses in low memory are also kept in 32 bits, so each half of a word is tried too. */
#include "vm/heap/stack_search.h"

#include "vm/support/containers.h"
#include "vm/support/sanitizer.h"
#include "vm/thread/thread.h"

static int compare_spans(const void *left, const void *right) {
    uintptr_t one = (uintptr_t)((const Span *)left)->start, other = (uintptr_t)((const Span *)right)->start;
    return (one > other) - (one < other);
}

static int compare_with_span(const void *address, const void *element) {
    const Span *span = element;
    if ((uintptr_t)address < (uintptr_t)span->start)
        return -1;
    return (uintptr_t)address - (uintptr_t)span->start >= span->size;
}

static void try_address(Span *spans, uintptr_t address) {
    if (address < (uintptr_t)spans[0].start)
        return;
    Span *span = bsearch((const void *)address, spans, arrlenu(spans), sizeof *spans, compare_with_span);
    if (span)
        span->is_held = true;
}

/* A stack has red zones between its variables. */
NO_ADDRESS_CHECKS static void search_range(const void *low, const void *high, void *spans) {
    const uintptr_t *word = (const uintptr_t *)align_up((uintptr_t)low, sizeof *word);
    for (; word + 1 <= (const uintptr_t *)high; word++) {
        try_address(spans, *word);
        if (*word > UINT32_MAX) {
            try_address(spans, (uint32_t)*word);
            try_address(spans, *word >> 32);
        }
    }
}

void stacks_search(Span *spans) {
    if (arrlen(spans) == 0)
        return;
    qsort(spans, arrlenu(spans), sizeof *spans, compare_spans);
    native_stacks_for_each(search_range, spans);
}
