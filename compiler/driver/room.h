/* Keeping room in the code region, by evicting the code that has not run lately. */
#pragma once

#include "vm/query/query.h"

/* Evicts if that is due. Returns whether compiling is worth a try. May stop at a safepoint. */
bool room_make(Thread *thread);

/* A compile found no gap that was large enough. */
void room_was_lacking(void);
