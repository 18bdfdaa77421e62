/* Knowing a class again in a later run. Generated classes are numbered as they come, so the digits in the
 * name of a class outside the JDK's image count for nothing here. Thread-safe; nothing here stops or throws.
 */
#pragma once

#include "vm/link/class.h"
#include "vm/support/digest.h"

/* Covers the bytes of the class and of its supertypes, and all that was laid out from them. So whatever a
 * compile can learn of the class and its members, and that never changes, is the same where this is. */
Digest class_fingerprint(const Class *class);

/* A hash of the name alone. */
uint64_t class_lasting_name(const Class *class);
