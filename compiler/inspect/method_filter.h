/* Choosing methods by name, for the flags that take a filter. docs/inspecting.md has the syntax. */
#pragma once

#include <stdbool.h>

/* `name` is as "java.lang.String::hashCode". With no filter, every name matches. */
bool method_filter_matches(const char *filter, const char *name);
