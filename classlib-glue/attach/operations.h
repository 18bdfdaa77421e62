/* What a tool may ask for through the socket. Most operations stand for a diagnostic command. */
#pragma once

#include "vm/thread/thread.h"

#include <stdio.h>

enum { OPERATION_ARGUMENT_COUNT = 3 };

/* An argument that the tool left out is empty. Fails with an exception pending. */
void operation_perform(Thread *thread, const char *name, const char *const *arguments, FILE *out);
