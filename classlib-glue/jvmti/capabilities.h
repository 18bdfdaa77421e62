/* can_support_virtual_threads. An agent that asks for it at start makes the library give each virtual thread
 * a platform thread, which every function and event then serves. */
#pragma once

#include "classlib-glue/jvmti/environment.h"

bool environment_supports_virtual_threads(const Environment *environment);
