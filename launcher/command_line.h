/* What a `java` command line asks for. */
#pragma once

#include "launcher/arguments.h"
#include "launcher/jvm_cfg.h"
#include "vm/options/option_table.h"

#include <stdint.h>

/* The numbers are those of sun.launcher.LauncherHelper. */
typedef enum LaunchMode { LAUNCH_CLASS = 1, LAUNCH_JAR, LAUNCH_MODULE, LAUNCH_SOURCE } LaunchMode;

typedef struct CommandLine {
    Action action;
    bool prints_to_stdout; /* The answer to an option with two dashes does. */
    bool shows_version;
    const char *settings_option; /* "-XshowSettings:vm" */

    const char *vm_option;                                 /* From jvm.cfg: "-client" */
    const char *alternative_vm;                            /* From -XXaltjvm= */
    char **vm_options;                                     /* An stb_ds array, which owns its texts. */
    uint64_t stack_size, initial_heap_size, max_heap_size; /* 0 if not given. */

    LaunchMode mode;
    const char *target;             /* The class, jar or module; NULL if none was named. */
    const char **program_arguments; /* An stb_ds array. */
} CommandLine;

/* Exits with a message if the words make no sense. */
void command_line_parse(CommandLine *line, Arguments *arguments, const JvmCfg *cfg);
