/* The roots of a heap dump. They are the collector's own, so a reader finds a path to whatever it keeps. */
#pragma once

#include "classlib-glue/dumps/dumped_classes.h"

void dumped_roots_write(Hprof *hprof, Thread **threads, const DumpedClass *classes);
