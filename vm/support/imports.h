/* Replacing a function that one shared library imports, for that library alone. */
#pragma once

#include "vm/support/basics.h"

/* The library is the one that holds the address `inside`. Returns false if it does not import `name`. */
MUST_CHECK bool import_redirect(const void *inside, const char *name, void *replacement);
