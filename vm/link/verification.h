/* Verification as a step of linking (JVMS 5.4.1). */
#pragma once

#include "vm/link/class.h"

/* The file is its class's own, or is to replace that. Passes one that the flags exempt. May load classes.
 * Fails with an exception pending. */
MUST_CHECK bool class_verify(Thread *thread, const ClassFile *file);
