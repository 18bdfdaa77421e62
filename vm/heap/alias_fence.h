/* Native stacks are scanned for 32-bit references, so the low half of any native pointer may read as one, and
 * keep a dead object. A fence makes the addresses with such low halves unusable for native memory. */
#pragma once

#include "vm/support/basics.h"

/* Fences off the aliases of these addresses, wherever native memory is likely to be put.
 * Returns false, and changes nothing, if some of them are already in use. */
bool alias_fence_raise(uintptr_t start, size_t size);
