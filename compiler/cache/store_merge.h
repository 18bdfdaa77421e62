/* Choosing the records of the next file. */
#pragma once

#include "compiler/cache/store_usage.h"

/* A record goes when this many runs in a row have added others and not used it. */
enum { MAX_IDLE_RUNS = 50 };

/* `added` is a growable array, the oldest first. The result is one too, in the order of an index, and shares
 * their contents. Its file takes at most `size_limit` bytes, if that has room for the header. */
StoreRecord *store_merge(const StoreFile *last, const StoreUsage *usage, const StoreRecord *added,
                         size_t size_limit);
