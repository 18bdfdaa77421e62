#include "compiler/record/settings.h"

#include "vm/support/flags.h"

#include <string.h>

static const struct {
    const char *flag;
    const char *rival; /* Whoever gives this one starts afresh, and does not want the recorded value. */
} recorded_flags[] = {
    {"Passes"},  {"SkipPasses", "Passes"},    {"PassPlugin", "Passes"}, {"LLVMPasses"},
    {"LLVMCPU"}, {"LLVMFeatures", "LLVMCPU"},
};

/* NULL for a flag that has its default. The target is always spelled out, since its default is the machine's.
 */
static char *value_in_force(const Flag *flag, const Backend *backend) {
    if (flag->value == &flags.llvm_cpu)
        return strdup(backend->peak_target().processor);
    if (flag->value == &flags.llvm_features)
        return strdup(backend->peak_target().features);
    return flag->origin == FLAG_FROM_DEFAULT ? NULL : flag_value_text(flag);
}

Setting *settings_in_force(const Backend *backend) {
    Setting *settings = NULL;
    for (size_t i = 0; i < COUNT_OF(recorded_flags); i++) {
        const char *flag = recorded_flags[i].flag, *value = value_in_force(flag_find(flag), backend);
        if (value)
            arrput(settings, ((Setting){flag, value}));
    }
    return settings;
}

static bool is_given(const char *flag) {
    return flag && flag_find(flag)->origin == FLAG_FROM_COMMAND_LINE;
}

static const char *value_in(const Setting *settings, const char *flag) {
    for (ptrdiff_t i = 0; i < arrlen(settings); i++) {
        if (strcmp(settings[i].flag, flag) == 0)
            return settings[i].value;
    }
    return NULL;
}

char *settings_restore(const Setting *settings) {
    for (size_t i = 0; i < COUNT_OF(recorded_flags); i++) {
        Flag *flag = flag_find(recorded_flags[i].flag);
        const char *value = value_in(settings, flag->name);
        if (!value || is_given(flag->name) || is_given(recorded_flags[i].rival))
            continue;
        /* Reading a file must not run code that the file names. */
        if (flag->value == &flags.pass_plugins && *value)
            return format_text("it was recorded with -XX:PassPlugin=%.*s; give each plugin again, or "
                               "-XX:PassPlugin= for none",
                               (int)strcspn(value, "\n"), value);
        if (!flag_set(flag, value, FLAG_FROM_ERGONOMICS))
            return format_text("the recording has a bad value for -XX:%s", flag->name);
    }
    return NULL;
}
