/* The message of a NullPointerException that an instruction raised: what failed, and what was null. */
#pragma once

#include "vm/link/member.h"

/* NULL if that instruction cannot have raised it. Released with free(). */
char *null_message(const Method *method, int bytecode_index);
