/* The JDK's other commands: copies of this launcher, which knows from its file's name what to run. */
#pragma once

#include "launcher/arguments.h"

typedef struct Tool {
    const char *name;
    const char *main; /* "module/class" */
    bool resolves_all_modules;
    bool expands_class_path;
    bool installs_security_manager;
    bool makes_images;
    int since; /* The first release that has it, or 0 if all do. */
} Tool;

/* NULL if the name is not a tool's, which leaves `java`. */
const Tool *tool_find(const char *name);

/* Turns the tool's command line into that of `java`. Words that start with -J are for the launcher. */
void tool_add_arguments(const Tool *tool, const char *home, char **words, Arguments *arguments);
