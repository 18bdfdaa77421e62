/* Gathers the options from all their sources, and checks the result as a whole. */
#include "vm/options/options.h"

#include "vm/options/compile_commands.h"
#include "vm/options/flag_option.h"
#include "vm/options/log_options.h"
#include "vm/options/one_option.h"
#include "vm/options/option_text.h"
#include "vm/support/containers.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"
#include "vm/support/log/decorators.h"

#include <stdio.h>

enum { MIN_HEAP_LIMIT = 2 << 20, MIN_INITIAL_HEAP = 1 << 20, MIN_STACK_KB = 136, MAX_STACK_KB = 1 << 20 };

typedef struct Option {
    const char *text;
    FlagOrigin origin;
} Option;

static Option *gathered;
static const char **given;

static bool gather(const char *option, FlagOrigin origin, bool is_in_file);

/* Takes over `text`, in which the words stay. */
static bool gather_words(char *text, const char *source, FlagOrigin origin, bool is_file) {
    char *word;
    WordResult result;
    while ((result = option_text_next_word(&text, &word)) == WORD_FOUND) {
        if (!gather(word, origin, is_file))
            return false;
    }
    return result == WORD_NONE_LEFT || option_refuse("Unmatched quote in %s", source);
}

static bool gather(const char *option, FlagOrigin origin, bool is_in_file) {
    const char *path = text_after(option, "-XX:VMOptionsFile=");
    if (!path) {
        arrput(gathered, ((Option){option, origin}));
        return true;
    }
    if (is_in_file)
        return option_refuse("A VM options file may not refer to a VM options file: %s", option);
    char *text = file_read_text(path);
    return text ? gather_words(text, path, origin, true)
                : option_refuse("Could not open options file '%s': %m", path);
}

static bool gather_variable(const char *name) {
    const char *value = secure_getenv(name);
    if (!value || !*value)
        return true;
    fprintf(vm_stderr(), "Picked up %s: %s\n", name, value);
    return gather_words(strdup(value), name, FLAG_FROM_ENVIRONMENT, false);
}

static bool gather_arguments(const JavaVMInitArgs *arguments) {
    for (jint i = 0; i < arguments->nOptions; i++) {
        const JavaVMOption *option = &arguments->options[i];
        if (!embedder_set_hook(option->optionString, option->extraInfo) &&
            !gather(strdup(option->optionString), FLAG_FROM_COMMAND_LINE, false))
            return false;
    }
    return true;
}

static bool describes_program(const char *option) {
    return text_after(option, "-Djava.class.path") || text_after(option, "-Dsun.java.command") ||
           text_after(option, "-Dsun.java.launcher");
}

static bool check_range(const char *name, double value, double least, double most) {
    return (least <= value && value <= most) ||
           option_refuse("Improperly specified VM option '%s=%g'", name, value);
}

static bool check_ranges(void) {
    return check_range("MaxRAMPercentage", flags.max_ram_percentage, 0, 100) &&
           check_range("MinRAMPercentage", flags.min_ram_percentage, 0, 100) &&
           check_range("InitialRAMPercentage", flags.initial_ram_percentage, 0, 100) &&
           check_range("MaxRAMFraction", (double)flags.max_ram_fraction, 1, INT32_MAX) &&
           check_range("HeapDumpGzipLevel", (double)flags.heap_dump_gzip_level, 0, 9);
}

static bool check_stack_size(void) {
    if (flags.thread_stack_size == 0)
        flags.thread_stack_size = 1024;
    if (flags.thread_stack_size < 0 || flags.thread_stack_size > MAX_STACK_KB)
        return option_refuse("Invalid thread stack size: the most is 1g");
    if (flags.thread_stack_size < MIN_STACK_KB)
        return option_refuse("The Java thread stack size specified is too small. Specify at least %dk",
                             MIN_STACK_KB);
    return true;
}

static void check_heap_sizes(void) {
    if (flags.max_heap_size && flags.max_heap_size < MIN_HEAP_LIMIT)
        fatal_at_start("Too small maximum heap");
    if (flags.initial_heap_size && flags.initial_heap_size < MIN_INITIAL_HEAP)
        fatal_at_start("Too small initial heap");
    if (flags.max_heap_size && flags.initial_heap_size > flags.max_heap_size)
        fatal_at_start("Initial heap size set to a larger value than the maximum heap size");
}

bool options_parse(const JavaVMInitArgs *arguments) {
    decorators_start_clock();
    arrfree(gathered);
    arrfree(given);
    if (!gather_variable("JAVA_TOOL_OPTIONS") || !gather_arguments(arguments) ||
        !gather_variable("_JAVA_OPTIONS"))
        return false;

    /* This flag also covers the options before it. */
    bool is_lenient = false;
    for (ptrdiff_t i = 0; i < arrlen(gathered); i++) {
        const char *flag = text_after(gathered[i].text, "-XX:");
        if (flag && text_ends_with(flag, "IgnoreUnrecognizedVMOptions"))
            is_lenient = *flag == '+';
    }
    for (ptrdiff_t i = 0; i < arrlen(gathered); i++) {
        const char *option = gathered[i].text;
        bool is_nonstandard = text_after(option, "-X") || text_after(option, "_");
        if (!option_apply(option, gathered[i].origin,
                          is_lenient || (arguments->ignoreUnrecognized && is_nonstandard)))
            return false;
        if (!describes_program(option))
            arrput(given, option);
    }

    if (!check_ranges() || !check_stack_size() || !log_options_finish())
        return false;
    check_heap_sizes();
    flag_options_warn_of_promises();
    compile_commands_read();
    return true;
}

const char *const *options_given(size_t *count) {
    *count = arrlenu(given);
    return given;
}

char *options_given_text(void) {
    char *joined;
    size_t length;
    FILE *out = checked_memstream(&joined, &length);
    for (ptrdiff_t i = 0; i < arrlen(given); i++)
        fprintf(out, i ? " %s" : "%s", given[i]);
    fclose(out);
    return joined;
}
