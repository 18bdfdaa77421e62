/* What AddressSanitizer cannot see for itself: the blocks of our own allocators, and a switch of stacks. In
 * any other build these do nothing. */
#pragma once

#include "vm/support/basics.h"

/* For a scan of a stack, which reads whole words where a variable may fill only a part of one. */
#define NO_ADDRESS_CHECKS __attribute__((no_sanitize("address")))

/* For a call that relies on the x86-64 convention, in which a function may be given more arguments, and wider
 * ones, than it declares. */
#define NO_SIGNATURE_CHECKS __attribute__((no_sanitize("function")))

#ifdef __SANITIZE_ADDRESS__

#include <sanitizer/asan_interface.h>

enum { IS_SANITIZED = true, RED_ZONE_SIZE = 16 /* An allocator leaves it poisoned after each block. */ };

/* Any access to poisoned memory is reported. */
static inline void poison(const void *start, size_t size) {
    __asan_poison_memory_region(start, size);
}

static inline void unpoison(const void *start, size_t size) {
    __asan_unpoison_memory_region(start, size);
}

static inline bool is_poisoned(const void *address) {
    return __asan_address_is_poisoned(address);
}

/* Just before the switch. One step serves for both halves, since no frame lies on a fake stack. */
static inline void announce_stack(const void *bottom, size_t size) {
    __sanitizer_start_switch_fiber(NULL, bottom, size);
    __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
}

#else

enum { IS_SANITIZED = false, RED_ZONE_SIZE = 0 };

static inline void poison(const void *start, size_t size) {}
static inline void unpoison(const void *start, size_t size) {}
static inline void announce_stack(const void *bottom, size_t size) {}

static inline bool is_poisoned(const void *address) {
    return false;
}

#endif
