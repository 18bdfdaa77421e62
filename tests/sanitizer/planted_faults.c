/* planted_faults NAME: commits that fault, which the sanitized build must report. */
#include "vm/support/arena.h"
#include "vm/support/low_memory.h"

#include <string.h>

enum { SIZE = 32 };

static int past_arena_block(void) {
    Arena arena = {0};
    char *first = arena_alloc(&arena, SIZE), *second = arena_alloc(&arena, SIZE);
    return first[SIZE] + second[0];
}

static int past_low_block(void) {
    char *first = low_alloc(SIZE), *second = low_alloc(SIZE);
    return first[SIZE] + second[0];
}

static int freed_low_block(void) {
    char *block = low_alloc(SIZE);
    low_free(block, SIZE);
    return block[0];
}

static int long_shift(void) {
    volatile int count = 32;
    return 1 << count;
}

static const struct {
    const char *name;
    int (*commit)(void);
} faults[] = {{"past_arena_block", past_arena_block},
              {"past_low_block", past_low_block},
              {"freed_low_block", freed_low_block},
              {"long_shift", long_shift}};

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 2 && i < COUNT_OF(faults); i++) {
        if (strcmp(faults[i].name, argv[1]) == 0)
            return faults[i].commit();
    }
    return 2;
}
