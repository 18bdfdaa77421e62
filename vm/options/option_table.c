#include "vm/options/option_table.h"

#include "vm/options/option_text.h"

#include <stddef.h>

static const char modules[] = "modules to be specified", module_path[] = "module path specification";

// clang-format off
const Option common_options[] = {
    {.help = "Choosing a VM (lib/jvm.cfg lists them)"},
    {{"-server"}, NULL, "interpret, and compile hot code with LLVM (the default)"},
    {{"-client"}, NULL, "only interpret"},

    {.help = "Finding classes (a path is a list separated by colons)"},
    {{"--class-path", "-cp", "-classpath"}, " <path>", "folders and jars; dir/* means each jar in dir",
     EFFECT_CLASS_PATH, "class path specification"},
    {{"--module-path", "-p"}, " <path>", "modules, or folders of modules", EFFECT_MODULE_SETTING, module_path,
     .property = "jdk.module.path"},
    {{"--upgrade-module-path"}, " <path>", "modules that replace the JDK's upgradeable ones",
     EFFECT_MODULE_SETTING, module_path, .property = "jdk.module.upgrade.path"},
    {{"--add-modules"}, " <names>", "more modules to resolve, or ALL-DEFAULT, ALL-SYSTEM, ALL-MODULE-PATH",
     EFFECT_MODULE_SETTING, modules, .property = "jdk.module.addmods", .is_numbered = true},

    {.help = "Running"},
    {{"-jar"}, NULL, "the program is a jar, which is also the class path", EFFECT_JAR},
    {{"--module", "-m"}, " <module>[/<class>]", "the program is a module", EFFECT_MAIN_MODULE, "module name"},
    {{"-D"}, "<name>=<value>", "set a system property", EFFECT_PROPERTY},
    {{"-Xmx"}, "<size>", "the largest size of the heap, such as 512m or 2g", EFFECT_SIZE,
     .size = {"maximum heap size", "MaxHeapSize", .unit = 1, .least = 1}},
    {{"-Xms"}, "<size>", "the first size of the heap", EFFECT_SIZE,
     .size = {"initial heap size", "InitialHeapSize", .unit = 1}},
    {{"-Xss"}, "<size>", "the size of each thread's stack", EFFECT_SIZE,
     .size = {"thread stack size", "ThreadStackSize", .unit = 1024}},
    {{"-ea", "-da"}, "[:<class>|:<package>...]", "check assertions, or do not", EFFECT_USER_ASSERTIONS},
    {{"-esa", "-dsa"}, NULL, "the same for the JDK's classes", EFFECT_SYSTEM_ASSERTIONS},
    {{"-verbose", "-verbose:class"}, NULL, "list classes as they load", EFFECT_VERBOSE,
     .selections = "class+load,class+unload"},
    {{"-verbose:gc"}, NULL, "list collections", EFFECT_VERBOSE, .selections = "gc"},
    {{"-verbose:module"}, NULL, "list modules as they load", EFFECT_VERBOSE,
     .selections = "module+load,module+unload"},
    {{"-verbose:jni"}, NULL, "list native methods as they are linked", EFFECT_VERBOSE,
     .selections = "jni+resolve=debug"},
    {{"-Xlog"}, "[:<settings>]", "log what the VM does; -Xlog:help says how", EFFECT_LOG},
    {{"-javaagent:"}, "<jar>[=<options>]", "load a Java agent", EFFECT_AGENT},
    {{"-agentlib:"}, "<name>[=<options>]", "load the native agent lib<name>.so, such as jdwp", EFFECT_AGENT},
    {{"-agentpath:"}, "<file>[=<options>]", "load a native agent by its path", EFFECT_AGENT},
    {{"--enable-preview"}, NULL, "allow classes that use this release's preview features", EFFECT_SETTINGS,
     .settings = {"+EnablePreview"}},
    {{"--dry-run"}, NULL, "load the main class but do not run it", EFFECT_ACTION, .action = ACTION_DRY_RUN},
    {{"@"}, "<file>", "read more options from a file"},
    {{"--disable-@files"}, NULL, "take later words that start with @ as they are", EFFECT_DISABLE_FILES},

    {.help = "Asking (with one dash the answer goes to standard error, with two to standard output)"},
    {{"--version", "-version"}, NULL, "print the version", EFFECT_QUESTION, .action = ACTION_VERSION},
    {{"--show-version", "-showversion"}, NULL, "print the version, then run", EFFECT_SHOW_VERSION},
    {{"--list-modules"}, NULL, "list the modules that can be found", EFFECT_ACTION,
     .action = ACTION_LIST_MODULES},
    {{"--describe-module", "-d"}, " <name>", "show what a module requires and exports",
     EFFECT_DESCRIBE_MODULE, "module name"},
    {{"--validate-modules"}, NULL, "check the module path for faults and conflicts", EFFECT_ACTION,
     .vm_option = "-Djdk.module.validation=true", .action = ACTION_VALIDATE_MODULES},
    {{"--show-module-resolution"}, NULL, "show each module as it is resolved", EFFECT_SYNONYM,
     .vm_option = "-Djdk.module.showModuleResolution=true"},
    {{"--help", "-help", "-h", "-?"}, NULL, "print this", EFFECT_QUESTION, .action = ACTION_HELP},
    {{"--help-extra", "-X"}, NULL, "print the less common options and the flags", EFFECT_QUESTION,
     .action = ACTION_EXTRA_HELP},
    {0},
};

const Option extra_options[] = {
    {.help = "Compiling"},
    {{"-Xint"}, NULL, "never compile", EFFECT_SETTINGS, .settings = {"-UseCompiler"}},
    {{"-Xmixed"}, NULL, "compile hot methods (the default)", EFFECT_SETTINGS,
     .settings = {"+UseCompiler", "-CompileOnFirstCall"}},
    {{"-Xcomp"}, NULL, "compile each method before it first runs", EFFECT_SETTINGS,
     .settings = {"+UseCompiler", "+CompileOnFirstCall", "-BackgroundCompilation"}},
    {{"-Xbatch"}, NULL, "wait for each compile", EFFECT_SETTINGS, .settings = {"-BackgroundCompilation"}},

    {.help = "Modules (<target> is a module's name or ALL-UNNAMED)"},
    {{"--add-reads"}, " <module>=<target>", "let a module read another",
     EFFECT_MODULE_SETTING, modules, .property = "jdk.module.addreads", .is_numbered = true},
    {{"--add-exports"}, " <module>/<package>=<target>", "export a package",
     EFFECT_MODULE_SETTING, modules, .property = "jdk.module.addexports", .is_numbered = true},
    {{"--add-opens"}, " <module>/<package>=<target>", "open a package to reflection",
     EFFECT_MODULE_SETTING, modules, .property = "jdk.module.addopens", .is_numbered = true},
    {{"--patch-module"}, " <module>=<path>", "look for a module's classes here first",
     EFFECT_MODULE_SETTING, modules, .property = "jdk.module.patch", .is_numbered = true},
    {{"--limit-modules"}, " <names>", "hide all but these and what they need",
     EFFECT_MODULE_SETTING, modules, .property = "jdk.module.limitmods"},
    {{"--enable-native-access"}, " <names>", "let modules call restricted methods",
     EFFECT_MODULE_SETTING, modules, .property = "jdk.module.enable.native.access", .is_numbered = true},
    {{"--illegal-native-access"}, "=allow|warn|deny", "what happens when other modules call them",
     EFFECT_MODULE_SETTING, "allow, warn or deny", .property = "jdk.module.illegal.native.access", .since = 25},

    {.help = "Checking"},
    {{"--sun-misc-unsafe-memory-access="}, "allow|warn|debug|deny", "what happens when sun.misc.Unsafe reaches memory",
     EFFECT_CHOICE, .property = "sun.misc.unsafe.memory.access", .since = 25},
    {{"-Xcheck:jni"}, NULL, "check each call that native code makes to the VM", EFFECT_SETTINGS,
     .settings = {"+CheckJNICalls"}},
    {{"-Xverify:all", "-Xverify", "-Xfuture"}, NULL, "verify all classes", EFFECT_SETTINGS,
     .settings = {"+BytecodeVerificationRemote", "+BytecodeVerificationLocal"}},
    {{"-Xverify:remote"}, NULL, "verify all but the boot loader's (the default)", EFFECT_SETTINGS,
     .settings = {"+BytecodeVerificationRemote", "-BytecodeVerificationLocal"}},
    {{"-Xverify:none"}, NULL, "verify none", EFFECT_SETTINGS,
     .settings = {"-BytecodeVerificationRemote", "-BytecodeVerificationLocal"}},
    {{"-noverify"}, NULL, "as -Xverify:none", EFFECT_SYNONYM, .vm_option = "-Xverify:none"},
    {{"-Xdiag"}, NULL, "give the launcher's errors a stack trace", EFFECT_SYNONYM,
     .vm_option = "-Dsun.java.launcher.diag=true"},

    {.help = "Others"},
    {{"--source"}, " <version>", "treat the file as Java source of this version", EFFECT_SOURCE,
     "source version"},
    {{"--full-version", "-fullversion"}, NULL, "print the version without starting a VM", EFFECT_QUESTION,
     .action = ACTION_FULL_VERSION},
    {{"-Xbootclasspath/a:"}, "<path>", "more places for the boot loader to look", EFFECT_BOOT_CLASS_PATH},
    {{"--finalization=disabled"}, NULL, "never call finalize methods", EFFECT_SETTINGS,
     .settings = {"-UseFinalization"}, .since = 21},
    {{"-Xrs"}, NULL, "leave the signals to the program that embeds the VM", EFFECT_SETTINGS,
     .settings = {"+ReduceSignalUsage"}},
    {{"-XshowSettings"}, "[:vm|:properties|:locale|:system]", "print settings, then run", EFFECT_SHOW_SETTINGS},
    {{"-XXaltjvm="}, "<folder>", "load the libjvm.so in this folder"},
    {{"-XX:VMOptionsFile="}, "<file>", "read more of the VM's options from a file"},

    {{"-splash:"}, "<image>", NULL, EFFECT_SPLASH},
    {{"-ss"}, "<size>", NULL, EFFECT_SYNONYM, .vm_option = "-Xss"},
    {{"-ms"}, "<size>", NULL, EFFECT_SYNONYM, .vm_option = "-Xms"},
    {{"-mx"}, "<size>", NULL, EFFECT_SYNONYM, .vm_option = "-Xmx"},
    {{"-verbosegc"}, .effect = EFFECT_SYNONYM, .vm_option = "-verbose:gc"},
    {{"-debug"}, .effect = EFFECT_SYNONYM, .vm_option = "-Xdebug"},
    {{"-noclassgc"}, .effect = EFFECT_SYNONYM, .vm_option = "-Xnoclassgc"},
    {{"-verify"}, .effect = EFFECT_SYNONYM, .vm_option = "-Xverify:all"},
    {{"-verifyremote"}, .effect = EFFECT_SYNONYM, .vm_option = "-Xverify:remote"},
    {{"-enableassertions", "-disableassertions"}, "[:<class>|:<package>...]", NULL, EFFECT_USER_ASSERTIONS},
    {{"-enablesystemassertions", "-disablesystemassertions"}, .effect = EFFECT_SYSTEM_ASSERTIONS},

    {{"--finalization=enabled"}, .effect = EFFECT_SETTINGS, .settings = {"+UseFinalization"}, .since = 21},
    {{"--finalization="}, "<value>", NULL, EFFECT_REFUSED, .reason = "use enabled or disabled", .since = 21},
    {{"-Xshare:auto", "-Xshare:on"}, .effect = EFFECT_SETTINGS, .settings = {"+UseSharedSpaces"}},
    {{"-Xshare:off"}, .effect = EFFECT_SETTINGS, .settings = {"-UseSharedSpaces"}},
    {{"-Xshare:dump"}, .effect = EFFECT_EXITS, .reason = "Lungo writes its archives unasked"},
    {{"-Xdebug", "-Xnoagent", "-Xnoclassgc"}, .effect = EFFECT_NONE},
    {{"-Xmn"}, "<size>", NULL, EFFECT_SIZE, .size = {"initial young generation size", .least = 1}},
    {{"-Xminf", "-Xmaxf"}, "<fraction>", NULL, EFFECT_NONE},
    {{"-verbose"}, "[:<topics>]", NULL, EFFECT_NONE},
    {{"-Xloggc:"}, "<file>", NULL, EFFECT_GC_FILE},
    {{"--illegal-access="}, "<mode>", NULL, EFFECT_WARNED, .reason = "support was removed in 17.0"},
    {{"-Xbootclasspath:"}, "<path>", NULL, EFFECT_REFUSED, .reason = "only -Xbootclasspath/a is supported"},
    {{"-Xbootclasspath/p:"}, "<path>", NULL, EFFECT_REFUSED, .reason = "use --patch-module"},
    {{"-Xrun"}, "<name>[:<options>]", NULL, EFFECT_AGENT},
    {{"-XX:Flags="}, "<file>", NULL, EFFECT_REFUSED, .reason = "use -XX:VMOptionsFile"},
    {{"-XX:"}, "<setting>", NULL, EFFECT_FLAG},
    {0},
};
// clang-format on

static bool matches(const Option *option, const char *name, const char *word, const char **attached) {
    const char *rest = text_after(word, name);
    *attached = NULL;
    if (!rest || !*rest)
        return rest != NULL;
    if (option->needs) {
        *attached = rest + 1;
        return *rest == '=' && text_after(name, "--");
    }
    *attached = rest;
    return option->operand && (*option->operand != '[' || *rest == ':');
}

static const Option *find_in(const Option *table, const char *word, const char **attached) {
    for (const Option *option = table; !option_ends_table(option); option++) {
        if (option->effect == EFFECT_ELSEWHERE || !option_is_present(option))
            continue;
        for (int i = 0; i < MAX_OPTION_NAMES && option->names[i]; i++) {
            if (matches(option, option->names[i], word, attached))
                return option;
        }
    }
    return NULL;
}

const Option *option_find(const char *word, const char **attached) {
    return find_in(common_options, word, attached) ?: find_in(extra_options, word, attached);
}

static bool has_property(const Option *table, const char *name) {
    for (const Option *option = table; !option_ends_table(option); option++) {
        const char *rest =
            option->effect == EFFECT_MODULE_SETTING ? text_after(name, option->property) : NULL;
        if (rest && (!*rest || *rest == '.'))
            return true;
    }
    return false;
}

bool option_table_has_property(const char *name) {
    return has_property(common_options, name) || has_property(extra_options, name);
}
