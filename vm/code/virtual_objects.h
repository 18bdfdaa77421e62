/* Rebuilding the objects that compiled code never allocated, when its frame deoptimizes. */
#pragma once

#include "vm/code/native_frame.h"

/* Sets a little of the heap aside, unless that is done or the heap is nearly full. May stop at a safepoint. A
 * frame often deoptimizes just because the heap is full, and its handler for that error can run only once the
 * objects exist. */
void virtual_objects_keep_reserve(Thread *thread);

/* Makes the site's objects, with their fields and locks, for the newest compiled frame. May stop at a
 * safepoint. An exception that is pending stays so. Returns false, with OutOfMemoryError in its place, if
 * there is no room. */
MUST_CHECK bool virtual_objects_make(Thread *thread, const ExitFrame *exit, const CodeDescription *code,
                                     const CodeSite *site, Object **objects);
