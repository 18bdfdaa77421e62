/* Growable arrays (arrput, arrlen) and hash maps (hmput, hmget) from stb_ds.
 * A map lookup writes to the map, so even readers must hold its lock. */
#pragma once

#include "vm/support/fatal.h"

#include <stdlib.h>

#define STBDS_REALLOC(context, block, size) checked_realloc(block, size)
#define STBDS_FREE(context, block) free(block)
#include <stb/stb_ds.h>
