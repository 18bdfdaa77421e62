/* The errors of a call that selects no method it can run, and the methods that stand in tables for them. */
#pragma once

#include "vm/link/selection.h"

/* The builtin of every abstract method. */
Value abstract_method_called(Thread *thread, const Value *arguments);

/* An abstract method that stands in the interface table of `owner` where selection for `resolved` fails.
 * NULL with an exception pending if there is no room for it. */
MUST_CHECK Method *failing_method_new(Thread *thread, Class *owner, const Method *resolved);

/* For a selection from `start` by invokespecial, which names `named`, that is ambiguous or abstract. */
void throw_failed_special(Thread *thread, const Class *start, const Class *named, Selection selection);
