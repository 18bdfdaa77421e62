/* Thread dumps, in the format that HotSpot's have and that analysers read. */
#pragma once

#include "vm/thread/thread.h"

#include <stdio.h>

typedef struct ThreadDumpDetail {
    bool with_synchronizers; /* Finding them takes a walk of the heap. */
    bool with_allocation;
} ThreadDumpDetail;

/* Prints each thread's state and stack, and the deadlocks, all from the same moment. */
void thread_dump_print(Thread *thread, ThreadDumpDetail detail, FILE *out);
