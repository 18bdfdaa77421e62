/* Reading the counters of another VM, for jps and jstat. */
#pragma once

#include "vm/support/basics.h"

#include <sys/types.h>

/* A read-only mapping that follows the file, or NULL if the process shares none that we may read. */
const uint8_t *counters_map_of(pid_t process, size_t *size);
