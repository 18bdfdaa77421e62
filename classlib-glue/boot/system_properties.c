#include "classlib-glue/boot/system_properties.h"

#include "classlib-glue/boot/jdk.h"
#include "vm/compiler_hooks.h"
#include "vm/options/properties.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/support/jdk_release.h"

#include <dlfcn.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

/* Where Debian keeps JNI libraries, and then the usual places. */
static const char library_folders[] =
    "/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:"
    "/usr/lib/x86_64-linux-gnu:/usr/lib/jni:/lib:/usr/lib";

/* The home's lib/, then the JDK's. */
static char *own_libraries;

/* Takes over `value`. */
static void set_owned(const char *name, char *value) {
    property_set(name, value);
    free(value);
}

/* This library is HOME/lib/VM/libjvm.so. */
const char *vm_home(void) {
    static const char *home;
    if (home)
        return home;
    Dl_info library;
    char *path = dladdr(vm_home, &library) ? realpath(library.dli_fname, NULL) : NULL;
    if (!path)
        fatal_at_start("Cannot find the file of libjvm.so");
    return home = dirname(dirname(dirname(path)));
}

static void find_home(void) {
    const char *home = vm_home();
    char *jdk_libraries = jdk_find_libraries(home);
    free(own_libraries);
    own_libraries = format_text("%s/lib:%s", home, jdk_libraries);
    property_set("java.home", home);
    free(jdk_libraries);
}

void system_properties_set_defaults(void) {
    find_home();
    const char *searched = getenv("LD_LIBRARY_PATH");
    set_owned("java.library.path",
              searched ? format_text("%s:%s", searched, library_folders) : strdup(library_folders));
    property_set("java.class.path", getenv("CLASSPATH") ?: "");
}

static const char *execution_mode(void) {
    if (!compiler_hooks)
        return "interpreted mode";
    return flags.compile_on_first_call ? "compiled mode" : "mixed mode";
}

void system_properties_finish(void) {
    const char *more_libraries = property_get("sun.boot.library.path");
    set_owned("sun.boot.library.path",
              more_libraries ? format_text("%s:%s", own_libraries, more_libraries) : strdup(own_libraries));

    property_set("java.vm.specification.name", "Java Virtual Machine Specification");
    property_set("java.vm.specification.vendor", "Oracle Corporation");
    set_owned("java.vm.specification.version", format_text("%d", jdk_release));
    property_set("java.vm.name", linked_compiler ? "Lungo 64-Bit Server VM" : "Lungo 64-Bit Client VM");
    property_set("java.vm.vendor", "Lungo");
    /* Programs parse this as a Java version. */
    set_owned("java.vm.version", format_text("%d+1-lungo-" LUNGO_VERSION, jdk_release));
    property_set("java.vm.info", execution_mode());
    property_set("java.vm.compressedOopsMode", "Zero based");
    property_set("jdk.debug", "release");
    if (compiler_hooks)
        property_set("sun.management.compiler", "Lungo LLVM Compiler");

    Flag *direct_limit = flag_find("MaxDirectMemorySize");
    set_owned("sun.nio.MaxDirectMemorySize",
              direct_limit->origin != FLAG_FROM_DEFAULT ? flag_value_text(direct_limit) : strdup("-1"));
}
