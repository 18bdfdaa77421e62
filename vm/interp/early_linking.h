/* Linking an instruction before it has run, for code and profiles that an earlier run has left. No class
 * is loaded, initialized or constrained, and no Java code runs; only a literal is interned sooner. Each
 * function may stop at a safepoint, and leaves a pending exception as it is. Where linking would need more,
 * or fails, it leaves that to the instruction. */
#pragma once

#include "vm/interp/register_code.h"
#include "vm/thread/thread.h"

/* The method's register code, or NULL if its class is not linked or it has none. */
RegisterCode *early_register_code(Thread *thread, Method *method);

/* For a call or a field access. */
void early_link(Thread *thread, RegisterCode *code, uint32_t position);

/* For an entry that ldc can load. */
void early_resolve_constant(Thread *thread, const RegisterCode *code, unsigned index);

/* NULL if it cannot be made. */
Class *early_array_class(Thread *thread, Class *element);
