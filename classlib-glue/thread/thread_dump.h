/* The stacks of other threads. */
#pragma once

#include "vm/thread/thread.h"

#include <stdio.h>

/* Prints each Java thread's state and stack, all from the same moment. */
void thread_dump_print(Thread *thread, FILE *out);
