/* invokeBasic and linkTo*, the signature-polymorphic methods that lambda forms are made of. */
#pragma once

#include "vm/link/resolve.h"

/* Takes a signature-polymorphic method. */
bool method_is_primitive(const Method *method);

/* The call of a primitive with this descriptor. The target's Method is a synthetic one with that signature,
 * so a MemberName can name it too. Returns false with OutOfMemoryError pending if it fails. */
MUST_CHECK bool primitive_link(Thread *thread, const Method *method, const Symbol *descriptor,
                               CallTarget *target);
