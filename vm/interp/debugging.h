/* What a debugger needs of running code.
 *
 * If an agent asks for it at start, register code is made debuggable: it gets a MARKER wherever a thread may
 * be stopped, and keeps each variable for as long as it is in scope. Markers cost compiled code nothing,
 * unless they have a breakpoint, which is an exit to the interpreter. */
#pragma once

#include "vm/interp/register_code.h"
#include "vm/link/member.h"

extern bool is_debuggable; /* Set before any method is translated. */

/* The bytecode index of the marker that stands for this one, or -1 if no instruction starts there. */
int32_t marker_index_for(const RegisterCode *code, int64_t bytecode_index);

/* `change` is 1 or -1. Both stop the world. */
void breakpoints_add(Thread *thread, RegisterCode *code, int32_t marker_index, int change);
void field_watches_add(Thread *thread, Field *field, int change);

/* Tells agents of the pending exception, unless they have been told. */
void debugger_see_exception(Thread *thread);
