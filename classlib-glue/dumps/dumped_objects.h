/* The instances and arrays of a heap dump. */
#pragma once

#include "classlib-glue/dumps/dumped_classes.h"

/* Returns how many arrays were cut short, since the format has no room for over 4 GB of elements. */
size_t dumped_objects_write(Hprof *hprof, DumpedClass *classes);
