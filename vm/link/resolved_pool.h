/* What the entries of a constant pool have resolved to. A slot is NULL, a result, or a remembered failure;
 * it is set once, and the first thread to set it decides for all (JVMS 5.4.3). */
#pragma once

#include "vm/link/class.h"

typedef void *_Atomic ResolvedSlot;

ResolvedSlot *resolved_slot(const ClassFile *file, unsigned index);

/* The result in the entry's slot; NULL if there is none yet, or a failure. Allocates nothing. */
void *resolved_result(const ClassFile *file, unsigned index);

/* The result in a slot that is set. For a failure, returns NULL with its error pending again. */
MUST_CHECK void *slot_outcome(Thread *thread, ResolvedSlot *slot);

/* Offers the slot `result` or, if that is NULL, the pending exception, and returns the slot's outcome.
 * Only a LinkageError is remembered: after anything else, resolution may be tried again. */
MUST_CHECK void *slot_settle(Thread *thread, Class *class, ResolvedSlot *slot, void *result);
