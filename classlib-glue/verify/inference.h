/* The member of classlib_hooks with this name. */
#pragma once

#include "vm/classlib_hooks.h"

MUST_CHECK bool verify_by_inference(Thread *thread, Class *class);
