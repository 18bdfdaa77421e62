/* Whether code that an earlier run compiled is right for this one. A compile is a function of its answers, so
 * it is enough that the same questions get the same answers. Those of the profile bind the code to nothing.
 * Both directions need the Java state. */
#pragma once

#include "vm/query/kept/roster.h"

typedef struct Conditions Conditions;

/* From here until conditions_end, notes what the calling thread's compile relies on. */
Conditions *conditions_begin(void);
void conditions_end(void);
void conditions_free(Conditions *conditions);

/* Writes the conditions to the roster's wire. Each is about things that the ones before it have led to from
 * `method`. `tested` is an stb_ds array of the classes that the code may test for.
 * Returns false if the code is good for this run alone. */
MUST_CHECK bool conditions_write(Roster *roster, Conditions *conditions, const Method *method,
                                 const Class *const *tested);

/* Reads them, and gathers in the roster's query what the code must assume. Returns NULL if all hold, or what
 * is awaited. May stop at a safepoint. */
MUST_CHECK const char *conditions_check(Roster *roster, const Method *method);
