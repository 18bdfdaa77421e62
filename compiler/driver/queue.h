/* The queue of methods to compile, and the thread that serves it. */
#pragma once

#include "compiler/driver/compile.h"

/* Asks for a compile, unless the same one is already queued or under way. Under -Xbatch, waits for it.
 * The first request starts the thread. */
void queue_request(Thread *thread, RegisterCode *code, int32_t loop_position);

void queue_drop_unloading(void);
