/* The collector's lines in the log. They have the shape of HotSpot's, which log readers know. */
#pragma once

#include "vm/heap/history.h"

void gc_log_limits(void);

/* Both take the pause's first collection. The title may say more than was known at the start. */
void gc_log_pause_start(const CollectionRecord *first);
void gc_log_pause_end(const CollectionRecord *first, const char *title, int64_t end);
