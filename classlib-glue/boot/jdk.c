#include "classlib-glue/boot/jdk.h"

#include "classlib-glue/releases/release.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/jdk_release.h"

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const Release *release;

static _Noreturn void refuse(const char *reason) {
    fprintf(vm_stderr(),
            "Error: Lungo needs OpenJDK 17 (the package openjdk-17-jre-headless), 21 or 25, but %s\n",
            reason);
    vm_give_up(EXIT_FAILURE);
}

/* Names the link's target, which is where the user has to look. */
static _Noreturn void refuse_missing(const char *link) {
    char target[PATH_MAX] = "";
    refuse(format_text("%s is missing", readlink(link, target, sizeof target - 1) > 0 ? target : link));
}

static void choose_release(const char *home, const char *libraries) {
    static const Release *const releases[] = {&jdk17, &jdk21, &jdk25};
    char *version = jdk_release_read(home);
    if (!version)
        refuse(format_text("JAVA_VERSION cannot be read from %s/release", home));
    for (size_t i = 0; i < COUNT_OF(releases); i++)
        if (releases[i]->number == jdk_release)
            release = releases[i];
    if (!release)
        refuse(format_text("the class library in %s is of version %s, from %s", libraries, version,
                           jdk_release_value(home, "IMPLEMENTOR") ?: "an unnamed maker"));
    free(version);
}

char *jdk_find_libraries(const char *home) {
    char *link = format_text("%s/lib/libjava.so", home);
    char *path = realpath(link, NULL);
    if (!path)
        refuse_missing(link);
    char *libraries = strdup(dirname(path));
    choose_release(home, libraries);
    free(path);
    free(link);
    return libraries;
}
