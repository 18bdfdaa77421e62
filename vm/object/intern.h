/* The collector's side of the table behind string_intern, which holds its strings weakly. */
#pragma once

#include "vm/support/basics.h"

/* Called with the world stopped, when marking is complete and the dead can still be read. */
void interned_strings_drop_dead(bool young_only);
