#include "launcher/help.h"

#include "launcher/support.h"
#include "vm/support/jdk_release.h"

#include <stdlib.h>

static const char usage[] =
    "Usage: java [options] <class> [arguments]              run a class\n"
    "       java [options] -jar <file> [arguments]          run a jar's Main-Class\n"
    "       java [options] -m <module>[/<class>] [arguments]  run a module\n"
    "       java [options] <file>.java [arguments]          compile and run a source file\n"
    "\n"
    "Choosing a VM (lib/jvm.cfg lists them):\n"
    "  -server                    interpret, and compile hot code with LLVM (the default)\n"
    "  -client                    only interpret\n"
    "\n"
    "Finding classes (a path is a list separated by colons):\n"
    "  -cp, --class-path <path>   folders and jars; dir/* means each jar in dir. Overrides CLASSPATH\n"
    "  -p, --module-path <path>   modules, or folders of modules\n"
    "  --upgrade-module-path <path>  modules that replace the JDK's upgradeable ones\n"
    "  --add-modules <names>      more modules to resolve, or ALL-DEFAULT, ALL-SYSTEM, ALL-MODULE-PATH\n"
    "\n"
    "Running:\n"
    "  -D<name>=<value>           set a system property\n"
    "  -Xmx<size>, -Xms<size>     the largest and the first size of the heap, such as 512m or 2g\n"
    "  -Xss<size>                 the size of each thread's stack\n"
    "  -ea[:<class>|:<package>...]  check assertions; -da stops, -esa and -dsa are for the JDK's classes\n"
    "  --enable-preview           allow classes that use this release's preview features\n"
    "  --dry-run                  load the main class but do not run it\n"
    "  @<file>                    read more options from a file, until --disable-@files\n"
    "\n"
    "Asking (with one dash the answer goes to standard error, with two to standard output):\n"
    "  -version, --version        print the version\n"
    "  -showversion, --show-version  print the version, then run\n"
    "  --list-modules             list the modules that can be found\n"
    "  -d, --describe-module <name>  show what a module requires and exports\n"
    "  --validate-modules         check the module path for faults and conflicts\n"
    "  --show-module-resolution   show each module as it is resolved\n"
    "  -h, -help, --help          print this\n"
    "  -X, --help-extra           print the less common options\n"
    "\n"
    "Options are also read from JDK_JAVA_OPTIONS and JAVA_TOOL_OPTIONS.\n";

static const char extra_usage[] =
    "Compiling:\n"
    "  -Xint                      never compile\n"
    "  -Xcomp                     compile each method before it first runs\n"
    "  -Xbatch                    wait for each compile\n"
    "\n"
    "Modules (<target> is a module's name or ALL-UNNAMED):\n"
    "  --add-reads <module>=<target>              let a module read another\n"
    "  --add-exports <module>/<package>=<target>  export a package\n"
    "  --add-opens <module>/<package>=<target>    open a package to reflection\n"
    "  --patch-module <module>=<path>             look for a module's classes here first\n"
    "  --limit-modules <names>                    hide all but these and what they need\n"
    "  --enable-native-access <names>             let modules call restricted methods\n"
    "\n"
    "Others:\n"
    "  --source <version>         treat the file as Java source of this version\n"
    "  -Xbootclasspath/a:<path>   more places for the boot loader to look\n"
    "  -XshowSettings[:vm|properties|locale|system]  print settings, then run\n"
    "  -Xdiag                     give the launcher's errors a stack trace\n"
    "  -XXaltjvm=<folder>         load the libjvm.so in this folder\n"
    "  -XX:+<flag>, -XX:-<flag>, -XX:<flag>=<value>  set a flag; -XX:+PrintFlagsFinal lists them\n"
    "  -XX:VMOptionsFile=<file>   read more of the VM's options from a file\n"
    "\n"
    "HotSpot's tuning flags are accepted and have no effect. _JAVA_LAUNCHER_DEBUG=1 traces the launcher.\n";

void help_print(FILE *stream) {
    fputs(usage, stream);
}

void help_print_extra(FILE *stream) {
    fputs(extra_usage, stream);
}

void help_print_full_version(FILE *stream, const char *home) {
    char *version = jdk_release_value(home, "JAVA_RUNTIME_VERSION");
    if (!version)
        fail("Error: could not read JAVA_RUNTIME_VERSION from `%s/release'", home);
    fprintf(stream, stream == stdout ? "openjdk %s\n" : "openjdk full version \"%s\"\n", version);
    free(version);
}
