/* `java`, and under other names the JDK's tools. The home is the folder above the one that holds this
 * program's file, whatever links led to it. */
#include "launcher/help.h"
#include "launcher/jar_file.h"
#include "launcher/launch.h"
#include "launcher/support.h"
#include "launcher/tools.h"
#include "vm/support/jdk_release.h"

#include <libgen.h>
#include <stdlib.h>

static Arguments gather_arguments(const Tool *tool, const char *home, char **words) {
    Arguments arguments = {0};
    if (tool) {
        tool_add_arguments(tool, home, words, &arguments);
        return arguments;
    }
    arguments_add_environment(&arguments);
    /* Linux passes all the options of a script's #! line as one word. */
    if (*words && text_after(*words, "--source ") &&
        !arguments_add_words(&arguments, *words++, "this context"))
        fail("Error: Unmatched quote in the options that follow --source");
    for (; *words; words++)
        arguments_add(&arguments, (Argument){*words, .may_name_file = true});
    return arguments;
}

int main(int argc, char **argv) {
    char *path = realpath("/proc/self/exe", NULL);
    if (!path)
        fail("Error: could not find the launcher's own file through /proc/self/exe: %m");
    const Tool *tool = tool_find(basename(path));
    const char *home = dirname(dirname(path));
    trace("----_JAVA_LAUNCHER_DEBUG----");
    trace("JRE path is %s", home);
    free(jdk_release_read(home)); /* The VM refuses a JDK that is missing or unsupported. */

    JvmCfg cfg = vm_library_read_cfg(home);
    Arguments arguments = gather_arguments(tool, home, argv + 1);
    CommandLine line;
    command_line_parse(&line, &arguments, &cfg);

    FILE *answer = line.prints_to_stdout ? stdout : stderr;
    switch (line.action) {
    case ACTION_HELP: help_print(answer); return EXIT_SUCCESS;
    case ACTION_EXTRA_HELP: help_print_extra(answer); return EXIT_SUCCESS;
    case ACTION_FULL_VERSION: help_print_full_version(answer, home); return EXIT_SUCCESS;
    default: break;
    }
    if (line.mode == LAUNCH_JAR && line.target)
        jar_file_check(line.target);
    VmLibrary library = vm_library_load(home, &cfg, &line);
    return launch(&library, &line);
}
