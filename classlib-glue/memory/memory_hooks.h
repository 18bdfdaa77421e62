/* What the heap needs of the class library. Each function is the member of classlib_hooks with its name. */
#pragma once

#include "vm/classlib_hooks.h"

MUST_CHECK bool register_finalizer(Thread *thread, Object *object);
