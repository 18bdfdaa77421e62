/* The arguments of lungo-opt. Its -XX options go into the VM's flags. */
#pragma once

#include <stdbool.h>

typedef enum Output { OUTPUT_IR, OUTPUT_LLVM, OUTPUT_ASSEMBLY, OUTPUT_CODE, OUTPUT_CHECK } Output;

typedef struct CommandLine {
    const char *path; /* "-" is standard input. */
    Output output;
} CommandLine;

/* Exits on --help, and with status 2 on a mistake. */
CommandLine command_line_parse(int count, char **arguments);
