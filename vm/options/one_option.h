/* The meaning of a single option. */
#pragma once

#include "vm/support/flags.h"

/* Returns false after reporting an option that is malformed, or unknown and not allowed to be. */
MUST_CHECK bool option_apply(const char *option, FlagOrigin origin, bool may_be_unknown);

/* Prints a line to standard error, and returns false. */
bool option_refuse(const char *format, ...) PRINTF_LIKE(1, 2);
