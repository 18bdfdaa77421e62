/* Verification as a step of linking (JVMS 5.4.1). */
#pragma once

#include "vm/link/class.h"

/* Passes a class that the flags exempt. May load classes. Fails with an exception pending. */
MUST_CHECK bool class_verify(Thread *thread, Class *class);
