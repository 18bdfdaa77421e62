/* Linked into each program of the sanitized build, so that it needs no environment. */
#include "vm/heap/address_space.h"

#include <sys/mman.h>

#ifndef REPORTS
#define REPORTS "reports"
#endif

#define EXPORTED __attribute__((visibility("default")))

EXPORTED const char *__asan_default_options(void) {
    return
        /* Files, since a test may expect its program to fail, or never look at a child. */
        "log_path='" REPORTS "/report':"
        /* The Java heap lies where ASan expects no memory. */
        "protect_shadow_gap=0:"
        /* The VM survives some faults, reports the others, and has signal stacks of its own. */
        "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:"
        /* A failed malloc is an OutOfMemoryError. */
        "allocator_may_return_null=1:"
        /* A VM frees nothing as it exits, and keeps pointers in Java objects, where the checker does not
           look. */
        "detect_leaks=0:"
        /* Tests preload libjsig. */
        "verify_asan_link_order=0";
}

EXPORTED const char *__ubsan_default_options(void) {
    return "log_path='" REPORTS "/report':halt_on_error=1:print_stacktrace=1";
}

/* ASan has mapped these addresses as the shadow of those from 32 to 240 GB, where nothing will lie. */
__attribute__((constructor)) static void make_room_for_heap(void) {
    munmap((void *)HEAP_RANGE_START, HEAP_RANGE_END - HEAP_RANGE_START);
}
