/* Gathering the roots of a collection. The world is stopped, and no mark has changed yet. */
#pragma once

#include "vm/heap/tracer.h"

void roots_gather(Tracer *tracer);
