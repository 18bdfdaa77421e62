/* Calling Java from C. `arguments` starts with the receiver, if there is one. The result means nothing if
 * an exception is pending afterwards; none may be pending before. Each call checks the native stack. */
#pragma once

#include "vm/link/member.h"

/* Runs exactly this method, compiled if it is. Does not initialize its class. */
Value call_method(Thread *thread, Method *method, const Value *arguments);

/* The same, for a caller that holds nothing of its system thread's: a virtual thread may unmount meanwhile.
 */
Value call_method_unpinned(Thread *thread, Method *method, const Value *arguments);

/* Selects by the receiver's class first; throws if the receiver is null or lacks the interface. */
Value call_virtual(Thread *thread, Method *method, const Value *arguments);

/* The method that call_virtual would run, or NULL with its exception pending. */
MUST_CHECK Method *call_select(Thread *thread, Method *method, const Object *receiver);

/* Initializes `class`, finds the method in it or its supertypes, and calls it, virtually if it is not static.
 * The look-up is repeated each time, so this is not for hot paths. */
Value call_named(Thread *thread, Class *class, const char *name, const char *descriptor,
                 const Value *arguments);
