/* -XX:CompileCommand and -XX:CompileCommandFile, in HotSpot's syntax. docs/command-line.md lists those that
 * act. */
#pragma once

#include "vm/support/basics.h"

enum {
    COMMAND_EXCLUDE = 1 << 0,
    COMMAND_COMPILE_ONLY = 1 << 1,
    COMMAND_INLINE = 1 << 2,
    COMMAND_DONT_INLINE = 1 << 3,
    COMMAND_BLACKHOLE = 1 << 4,
    COMMAND_LEFT_OUT = 1 << 5, /* There are `compileonly` commands, and none names the method. */
};

/* Once the flags are set. It warns of a file or a line that it cannot use. */
void compile_commands_read(void);

/* The class's name has slashes. */
unsigned compile_commands_for(const char *class_name, const char *name, const char *descriptor);

/* The commands that act, a line each; NULL if there are none. */
const char *compile_commands_text(void);
