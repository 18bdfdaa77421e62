/* Heap dumps in the HPROF format. The world is stopped while one is written. */
#pragma once

#include "vm/support/basics.h"

#include <stdio.h>

typedef struct Thread Thread;

enum { MAX_GZIP_LEVEL = 9 };

typedef struct HeapDumpRequest {
    const char *path;
    bool only_live; /* A full collection comes first. */
    bool may_overwrite;
    int gzip_level; /* 0 for no compression. */
} HeapDumpRequest;

/* Tells `out`, which may be NULL, how it goes. Returns NULL, or an error that is released with free(); it
 * leaves no partial file. It allocates no object, so it works when the heap is full. */
MUST_CHECK char *heap_dump(Thread *thread, HeapDumpRequest request, FILE *out);

/* The dump_heap hook: a dump to where -XX:HeapDumpPath says, reported on standard output. */
void heap_dump_as_flags_say(Thread *thread);
