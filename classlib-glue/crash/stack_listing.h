/* The frames of the calling thread, for a crash report. Nothing here calls malloc, and any of it may fault.
 */
#pragma once

#include "vm/code/native_frame.h"

#include <stdio.h>
#include <ucontext.h>

void native_frame_print(const void *address, bool is_return_address, FILE *out);

typedef struct NativeListing {
    const ucontext_t *registers; /* Of the signal; NULL lists from the caller. */
    FILE *out;
    int count;
    const NativeFrame *link; /* The frame pointer of the last frame so far. */
    bool is_complete;
} NativeListing;

/* The first goes as far as unwind tables lead, which compiled code lacks. The second goes on from there by
 * frame pointers, even if the first has faulted. */
void native_frames_unwind(NativeListing *listing);
void native_frames_follow_links(NativeListing *listing);

/* `registers` may be NULL. */
void java_frames_print(const Thread *thread, const ucontext_t *registers, FILE *out);
