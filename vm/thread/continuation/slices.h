/* The memory of continuations: slices of large mappings, since Linux allows a process only 65,530 mappings.
 *
 *     ... native stack, growing down | Thread | interpreter's stack, growing up ...
 *
 * So what is in use is one range, and usually one page. There is no guard page. C code that overruns its room
 * lands at the far end of a neighbour's slice, which only a stack overflow uses. */
#pragma once

#include "vm/thread/thread.h"

/* The place of the Thread in a new slice, or NULL if there is no address space. For one thread at a time. */
Thread *slice_new(void);

/* Sets the bounds of the thread's stacks. */
void slice_set_bounds(Thread *thread);

/* Under AddressSanitizer, before frames that have not returned are copied or overwritten. */
void slice_unpoison_frames(const Thread *thread);

/* Gives the pages of these slices, and their page tables, back to the system. Sorts the stb_ds array. */
void slices_release(Thread **threads);
