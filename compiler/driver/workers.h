/* The compiler's threads. Each tier has its own, so a quick compile never waits for a peak one. */
#pragma once

#include "compiler/driver/queue.h"

#include <stdio.h>

/* Asks for a compile, unless the same one is already queued or under way. Under -Xbatch, waits for it.
 * Threads start as requests pile up. */
void workers_request(Thread *thread, Tier tier, RegisterCode *code, int32_t loop_position);

/* The requests that wait, for each thread that the tier may have. */
size_t workers_backlog(Tier tier);

void workers_drop_unloading(void);

/* For a crash report: it takes no lock, and so may fault. Each line starts with the compiling Thread. */
void workers_print_compiles(FILE *out);
