/* Finding which pieces of C memory the native stacks point into, so that a C local keeps a class or a symbol
 * as it does an object. The world is stopped. */
#pragma once

#include "vm/support/basics.h"

typedef struct Span {
    const void *start;
    size_t size;
    const void *owner; /* For the caller. */
    bool is_held;
} Span;

/* Sorts the spans, an stb_ds array in which none overlap, and sets is_held. */
void stacks_search(Span *spans);
