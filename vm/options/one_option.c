#include "vm/options/one_option.h"

#include "vm/options/assertions.h"
#include "vm/options/flag_option.h"
#include "vm/options/option_text.h"
#include "vm/options/properties.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool option_refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(vm_stderr(), format, arguments);
    va_end(arguments);
    fputc('\n', vm_stderr());
    return false;
}

/* Options that are other names for a flag's setting. */
static const struct Synonym {
    const char *option, *setting;
} synonyms[] = {
    {"-Xint", "-UseCompiler"},
    {"-Xmixed", "+UseCompiler"},
    {"-Xmixed", "-CompileOnFirstCall"},
    {"-Xcomp", "+UseCompiler"},
    {"-Xcomp", "+CompileOnFirstCall"},
    {"-Xcomp", "-BackgroundCompilation"},
    {"-Xbatch", "-BackgroundCompilation"},
    {"-Xcheck:jni", "+CheckJNICalls"},
    {"-Xrs", "+ReduceSignalUsage"},
    {"-verbose", "+TraceClassLoading"},
    {"-verbose:class", "+TraceClassLoading"},
    {"-verbose:gc", "+PrintGC"},
    {"--enable-preview", "+EnablePreview"},
    {"-Xverify", "+BytecodeVerificationRemote"},
    {"-Xverify", "+BytecodeVerificationLocal"},
    {"-Xverify:all", "+BytecodeVerificationRemote"},
    {"-Xverify:all", "+BytecodeVerificationLocal"},
    {"-Xverify:remote", "+BytecodeVerificationRemote"},
    {"-Xverify:remote", "-BytecodeVerificationLocal"},
    {"-Xverify:none", "-BytecodeVerificationRemote"},
    {"-Xverify:none", "-BytecodeVerificationLocal"},
};

static bool apply_synonyms(const char *option, FlagOrigin origin) {
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (text_is(option, synonyms[i].option))
            is_found = flag_option_apply(synonyms[i].setting, origin, false);
    }
    return is_found;
}

static const struct SizeOption {
    const char *prefix, *what;
    const char *flag; /* NULL if the size is only checked. */
    uint64_t unit, least;
} size_options[] = {
    {"-Xmx", "maximum heap size", "MaxHeapSize", 1, 1},
    {"-Xms", "initial heap size", "InitialHeapSize", 1},
    {"-Xss", "thread stack size", "ThreadStackSize", 1024},
    {"-Xmn", "initial young generation size", NULL, 1, 1},
};

static bool apply_size(const struct SizeOption *row, const char *option, FlagOrigin origin) {
    uint64_t size;
    bool is_valid = option_text_size(text_after(option, row->prefix), &size) && size >= row->least;
    if (is_valid && row->flag) {
        char *units = format_text("%" PRIu64, size / row->unit + (size % row->unit != 0));
        is_valid = flag_set(flag_find(row->flag), units, origin);
        free(units);
    }
    return is_valid || option_refuse("Invalid %s: %s", row->what, option);
}

/* The module system reads these from properties. Those that may repeat are numbered from 0. */
static struct ModuleOption {
    const char *prefix, *property;
    bool is_numbered;
    int count;
} module_options[] = {
    {"--module-path=", "jdk.module.path"},
    {"--upgrade-module-path=", "jdk.module.upgrade.path"},
    {"--limit-modules=", "jdk.module.limitmods"},
    {"--add-modules=", "jdk.module.addmods", true},
    {"--add-reads=", "jdk.module.addreads", true},
    {"--add-exports=", "jdk.module.addexports", true},
    {"--add-opens=", "jdk.module.addopens", true},
    {"--patch-module=", "jdk.module.patch", true},
    {"--enable-native-access=", "jdk.module.enable.native.access", true},
};

static bool apply_module_option(struct ModuleOption *row, const char *value) {
    if (text_is(row->prefix, "--patch-module=") && !strchr(value, '='))
        return option_refuse("Missing '=' in --patch-module specification");
    char *name = row->is_numbered ? format_text("%s.%d", row->property, row->count++) : strdup(row->property);
    property_set(name, value);
    free(name);
    return true;
}

static bool is_reserved_property(const char *name) {
    for (size_t i = 0; i < COUNT_OF(module_options); i++) {
        const char *rest = text_after(name, module_options[i].property);
        if (rest && (!*rest || *rest == '.'))
            return true;
    }
    return text_is(name, "jdk.boot.class.path.append");
}

static void apply_property(const char *text) {
    size_t length = strcspn(text, "=");
    char *name = strndup(text, length);
    if (is_reserved_property(name))
        vm_warn("Ignoring -D%s; that property is reserved for internal use", name);
    else
        property_set(name, text[length] ? text + length + 1 : "");
    free(name);
}

static void append_boot_class_path(const char *path) {
    const char *earlier = property_get("jdk.boot.class.path.append");
    char *joined = earlier ? format_text("%s:%s", earlier, path) : strdup(path);
    property_set("jdk.boot.class.path.append", joined);
    free(joined);
}

/* Options that set nothing. */
static const struct InertOption {
    const char *pattern;
    enum { ACCEPTED, WARNED, REFUSED } treatment;
    const char *reason;
} inert_options[] = {
    {"-Xshare:auto"},
    {"-Xshare:on"},
    {"-Xshare:off"},
    {"-Xdebug"},
    {"-Xnoagent"},
    {"-Xfuture"},
    {"-Xnoclassgc"},
    {"-Xm[ai][xn]f*"},
    {"-Xlog"},
    {"-Xlog:*"},
    {"-Xloggc:*"},
    {"-verbose:*"},
    {"--illegal-access=*", WARNED, "support was removed in 17.0"},
    {"-Xbootclasspath:*", REFUSED, "only -Xbootclasspath/a is supported"},
    {"-Xbootclasspath/p:*", REFUSED, "use --patch-module"},
    {"-Djava.ext.dirs=?*", REFUSED, "use -classpath"},
    {"-Djava.endorsed.dirs=?*", REFUSED, "use --upgrade-module-path"},
    {"-XX:Flags=*", REFUSED, "use -XX:VMOptionsFile"},
    {"-javaagent:*", REFUSED, "Lungo does not load agents"},
    {"-agentlib:*", REFUSED, "Lungo does not load agents"},
    {"-agentpath:*", REFUSED, "Lungo does not load agents"},
    {"-Xrun*", REFUSED, "Lungo does not load agents"},
};

static bool apply_inert_option(const struct InertOption *row, const char *option) {
    if (row->treatment == WARNED)
        vm_warn("Ignoring option %s; %s", option, row->reason);
    return row->treatment != REFUSED || option_refuse("%s is not supported; %s", option, row->reason);
}

bool option_apply(const char *option, FlagOrigin origin, bool may_be_unknown) {
    if (apply_synonyms(option, origin) || assertions_parse_option(option))
        return true;
    /* Start scripts leave these empty quotes behind, and they ask for nothing. */
    if (fnmatch("-Djava.@(ext|endorsed).dirs=\"\"", option, FNM_EXTMATCH) == 0) {
        apply_property(text_after(option, "-D"));
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(inert_options); i++) {
        if (fnmatch(inert_options[i].pattern, option, 0) == 0)
            return apply_inert_option(&inert_options[i], option);
    }
    for (size_t i = 0; i < COUNT_OF(size_options); i++) {
        if (text_after(option, size_options[i].prefix))
            return apply_size(&size_options[i], option, origin);
    }
    const char *rest;
    for (size_t i = 0; i < COUNT_OF(module_options); i++) {
        if ((rest = text_after(option, module_options[i].prefix)))
            return apply_module_option(&module_options[i], rest);
    }
    if ((rest = text_after(option, "-XX:")))
        return flag_option_apply(rest, origin, may_be_unknown);
    if ((rest = text_after(option, "-D")))
        apply_property(rest);
    else if ((rest = text_after(option, "-Xbootclasspath/a:")))
        append_boot_class_path(rest);
    else if (!may_be_unknown)
        return option_refuse("Unrecognized option: %s", option);
    return true;
}
