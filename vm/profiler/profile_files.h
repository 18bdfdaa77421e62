/* The call tree as a file. */
#pragma once

#include "vm/support/basics.h"

#include <stdio.h>

/* A line for each stack: its frames from the oldest, with semicolons between them, and its samples. */
void profile_write_collapsed(FILE *out);

/* A page that needs nothing else. */
void profile_write_flame_graph(FILE *out, int64_t interval_milliseconds);
