/* A method's profile, for a later run. A method that runs in kept code gathers none, so a compile would take
 * all of it for unreached. Both directions need the Java state. */
#pragma once

#include "vm/query/query.h"
#include "vm/query/wire.h"
#include "vm/support/digest.h"

/* Names what is kept of the method: its code for a position, or with KEPT_PROFILE its profile. */
Digest kept_key(const Method *method, int32_t loop_position);
enum { KEPT_PROFILE = METHOD_ENTRY - 1 };

/* False if its register code came from a class file that has been replaced. */
MUST_CHECK bool kept_profile_write(Wire *wire, const RegisterCode *code);

/* The method's register code, made now if need be, or NULL. May stop at a safepoint, as may the last. */
RegisterCode *kept_register_code(Thread *thread, Method *method);

/* True just once for the code. */
bool kept_profile_claim(RegisterCode *code);

/* Adds to the counters, and links what had been linked. Classes that are not loaded are left out. */
void kept_profile_add(Thread *thread, Wire *wire, RegisterCode *code);
