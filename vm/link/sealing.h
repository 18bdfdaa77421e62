/* Whether a sealed class or interface permits a subtype (JVMS 5.3.5). */
#pragma once

#include "vm/link/class.h"

/* If it does not, an IncompatibleClassChangeError is pending. */
MUST_CHECK bool seal_check(Thread *thread, const Class *class, const Class *super);
