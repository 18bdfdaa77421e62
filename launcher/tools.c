#include "launcher/tools.h"

#include "launcher/class_path.h"
#include "launcher/support.h"
#include "vm/support/jdk_release.h"

#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

/* cmake/home.cmake takes the names for bin/ from these rows. */
static const Tool tools[] = {
    {"jar", "jdk.jartool/sun.tools.jar.Main"},
    {"jarsigner", "jdk.jartool/sun.security.tools.jarsigner.Main"},
    {"javac", "jdk.compiler/com.sun.tools.javac.Main", true, true},
    {"javadoc", "jdk.javadoc/jdk.javadoc.internal.tool.Main", true, true},
    {"javap", "jdk.jdeps/com.sun.tools.javap.Main", false, true},
    {"jcmd", "jdk.jcmd/sun.tools.jcmd.JCmd"},
    {"jconsole", "jdk.jconsole/sun.tools.jconsole.JConsole"},
    {"jdb", "jdk.jdi/com.sun.tools.example.debug.tty.TTY"},
    {"jdeprscan", "jdk.jdeps/com.sun.tools.jdeprscan.Main", false, true},
    {"jdeps", "jdk.jdeps/com.sun.tools.jdeps.Main", false, true},
    {"jfr", "jdk.jfr/jdk.jfr.internal.tool.Main"},
    {"jimage", "jdk.jlink/jdk.tools.jimage.Main"},
    {"jinfo", "jdk.jcmd/sun.tools.jinfo.JInfo"},
    {"jlink", "jdk.jlink/jdk.tools.jlink.internal.Main", true, .makes_images = true},
    {"jmap", "jdk.jcmd/sun.tools.jmap.JMap"},
    {"jmod", "jdk.jlink/jdk.tools.jmod.Main", false, true},
    {"jnativescan", "jdk.jdeps/com.sun.tools.jnativescan.Main", .since = 25},
    {"jpackage", "jdk.jpackage/jdk.jpackage.main.Main", .makes_images = true},
    {"jps", "jdk.jcmd/sun.tools.jps.Jps"},
    {"jrunscript", "java.scripting/com.sun.tools.script.shell.Main", true},
    {"jshell", "jdk.jshell/jdk.internal.jshell.tool.JShellToolProvider", false, true},
    {"jstack", "jdk.jcmd/sun.tools.jstack.JStack"},
    {"jstat", "jdk.jcmd/sun.tools.jstat.Jstat"},
    {"jstatd", "jdk.jstatd/sun.tools.jstatd.Jstatd"},
    {"jwebserver", "jdk.httpserver/sun.net.httpserver.simpleserver.JWebServer", .since = 21},
    {"keytool", "java.base/sun.security.tools.keytool.Main"},
    {"rmiregistry", "java.rmi/sun.rmi.registry.RegistryImpl", .installs_security_manager = true},
    {"serialver", "jdk.compiler/sun.tools.serialver.SerialVer", false, true},
};

const Tool *tool_find(const char *name) {
    for (size_t i = 0; i < sizeof tools / sizeof *tools; i++) {
        if (text_is(tools[i].name, name))
            return &tools[i];
    }
    return NULL;
}

static void add(Arguments *arguments, const char *text) {
    arguments_add(arguments, (Argument){.text = text});
}

static const char *with_wildcards_expanded(const char *previous, const char *word) {
    if (text_is(previous, "-cp") || text_is(previous, "-classpath") || text_is(previous, "--class-path"))
        return class_path_expand(word);
    const char *path = text_after(word, "--class-path=");
    return path ? text_format("--class-path=%s", class_path_expand(path)) : word;
}

/* Where a JDK has no jmods, an image is made from the files under java.home, which must then be the JDK's
 * own. */
static void add_image_source(const char *home, Arguments *arguments) {
    char *release = realpath(text_format("%s/release", home), NULL);
    if (release && access(text_format("%s/jmods", home), F_OK) != 0)
        add(arguments, text_format("-Djava.home=%s", dirname(release)));
}

void tool_add_arguments(const Tool *tool, const char *home, char **words, Arguments *arguments) {
    if (jdk_release < tool->since)
        fail("Error: %s is no part of JDK %d, which this home runs", tool->name, jdk_release);
    const char *class_path = getenv("CLASSPATH");
    if (class_path)
        add(arguments, text_format("-Denv.class.path=%s", class_path_expand(class_path)));
    add(arguments, text_format("-Dapplication.home=%s", home));
    if (tool->resolves_all_modules)
        add(arguments, "--add-modules=ALL-DEFAULT");
    if (tool->makes_images)
        add_image_source(home, arguments);
    if (tool->installs_security_manager && jdk_release < 25)
        add(arguments, "-Djava.security.manager=allow");

    for (char **word = words; *word; word++) {
        const char *option = text_after(*word, "-J");
        if (option && !*option)
            fail("Error: -J must not be followed by a space");
        if (option)
            add(arguments, option);
    }
    add(arguments, text_format("--module=%s", tool->main));

    const char *previous = "";
    for (char **word = words; *word; word++) {
        if (text_after(*word, "-J"))
            continue;
        add(arguments, tool->expands_class_path ? with_wildcards_expanded(previous, *word) : *word);
        previous = *word;
    }
}
