/* Nesting in the source, from the InnerClasses and EnclosingMethod attributes. */
#pragma once

#include "vm/link/class.h"

/* The flags that InnerClasses gives a nested class, or else those of its class file. Loads nothing. */
uint16_t class_source_access(const Class *class);
