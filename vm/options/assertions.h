/* What -ea, -da, -esa and -dsa asked for. */
#pragma once

#include "vm/support/basics.h"

typedef struct AssertionRule {
    char *name; /* With dots; empty for the unnamed package. */
    bool is_enabled;
} AssertionRule;

typedef struct Assertions {
    AssertionRule *classes, *packages; /* Growable arrays, in the order given. */
    bool user_default, system_default;
} Assertions;

extern Assertions assertions;

/* `pattern` is a class, a package followed by "...", or empty for all classes but the JDK's. */
void assertions_add_rule(const char *pattern, bool is_enabled);

/* The last rule for the class wins, then the last for its nearest package, then the default. */
bool assertions_are_enabled(const char *class_name, bool is_system_class);
