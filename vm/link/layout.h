/* Where the fields of a class lie, and what the collector must know of them. */
#pragma once

#include "vm/link/class.h"

/* Makes the class's Fields and places them, after its superclass's and in the gaps between those. */
void layout_fields(Class *class);

/* Places the statics in the mirror. layout_fields does this itself once java.lang.Class is laid out. */
void layout_statics(Class *class);

/* Completes instance_refs and cell_kind, once the class's shape is final. */
void layout_finish(Class *class);
