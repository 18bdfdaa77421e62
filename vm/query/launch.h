/* How this VM was started, for naming what the compiler keeps between runs. */
#pragma once

#include "vm/support/basics.h"

typedef struct LaunchFacts {
    const char *java_home, *class_path;
    const char
        *command; /* The main class, module or jar, and then the arguments. Empty without a launcher. */
    const char *compile_commands; /* NULL if none acts. */
    bool is_debuggable;
} LaunchFacts;

/* Needs no thread. */
LaunchFacts query_launch(void);
