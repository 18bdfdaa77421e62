/* Who is calling, for caller-sensitive methods and security managers. */
#pragma once

#include "vm/link/member.h"

/* True of the frames of reflection and method handles, which therefore do not count as callers. */
bool only_passes_call_on(const Method *method);
