/* Linking through java.lang.invoke. Each function is the member of classlib_hooks with its name. */
#pragma once

#include "vm/classlib_hooks.h"

MUST_CHECK Object *link_method_type(Thread *thread, Class *from, const Symbol *descriptor);
MUST_CHECK Object *link_method_handle(Thread *thread, const ClassFile *from, unsigned index);
MUST_CHECK bool link_dynamic_constant(Thread *thread, const ClassFile *from, unsigned index, Value *result);
MUST_CHECK bool link_call_site(Thread *thread, const ClassFile *from, unsigned index, CallTarget *target);
MUST_CHECK bool link_polymorphic(Thread *thread, Class *from, Method *method, const Symbol *descriptor,
                                 CallTarget *target);
