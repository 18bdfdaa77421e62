#include "classlib-glue/boot/jdk.h"

#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/jdk_release.h"

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Noreturn void refuse(const char *reason) {
    fprintf(vm_stderr(),
            "Error: Lungo needs OpenJDK " JDK_FEATURE_VERSION " (the package openjdk-" JDK_FEATURE_VERSION
            "-jre-headless), but %s\n",
            reason);
    vm_give_up(EXIT_FAILURE);
}

/* Names the link's target, which is where the user has to look. */
static _Noreturn void refuse_missing(const char *link) {
    char target[PATH_MAX] = "";
    refuse(format_text("%s is missing", readlink(link, target, sizeof target - 1) > 0 ? target : link));
}

static void check_version(const char *home, const char *libraries) {
    char *version = jdk_release_value(home, "JAVA_VERSION");
    if (!version)
        refuse(format_text("JAVA_VERSION cannot be read from %s/release", home));
    if (strtol(version, NULL, 10) != strtol(JDK_FEATURE_VERSION, NULL, 10))
        refuse(format_text("the class library in %s is of version %s", libraries, version));
    free(version);
}

char *jdk_find_libraries(const char *home) {
    char *link = format_text("%s/lib/libjava.so", home);
    char *path = realpath(link, NULL);
    if (!path)
        refuse_missing(link);
    char *libraries = strdup(dirname(path));
    check_version(home, libraries);
    free(path);
    free(link);
    return libraries;
}
