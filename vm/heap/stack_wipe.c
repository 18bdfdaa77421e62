#include "vm/heap/stack_wipe.h"

#include <string.h>

__attribute__((noinline)) void wipe_stack_below(void) {
    char frames[1024];
    explicit_bzero(frames, sizeof frames);
}
