#pragma once

#include "vm/support/basics.h"

/* Makes this much memory ready for the calling thread's next calls of malloc. */
void c_heap_prepare(size_t size);
