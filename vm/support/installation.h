/* What tells this build of the VM, and the JDK under it, from all others. No path and no inode is part of it,
 * so a copy of a container's image is the same installation. */
#pragma once

#include "vm/support/digest.h"

/* Adds the build id of the library that holds the VM, the JDK's `release` file, and the size and time of its
 * lib/modules. Returns false if any is missing; nothing can then be kept between runs. */
MUST_CHECK bool digester_add_installation(Digester *digester, const char *java_home);

/* Adds the build id of a library in the same folder as the VM's, without loading it. */
MUST_CHECK bool digester_add_sibling_library(Digester *digester, const char *name);
