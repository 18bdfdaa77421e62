#include "classlib-glue/management/live_flags.h"

#include "vm/heap/free_lists.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/options/option_text.h"

/* Libraries that estimate the size of objects ask for these. */
static const Flag layout_facts[] = {
    {"UseCompressedOops", FLAG_Bool, &(FlagBool){sizeof(Ref) == 4}},
    {"UseCompressedClassPointers", FLAG_Bool, &(FlagBool){sizeof((Object){0}.class_word) == 4}},
    {"ObjectAlignmentInBytes", FLAG_Int, &(FlagInt){GRANULE_SIZE}},
};

/* Each is read anew whenever it matters. A text that is replaced is never freed, as a reader may have it. */
static const char *const writable_names[] = {
    "DisableExplicitGC", "HeapDumpGzipLevel",    "HeapDumpOnOutOfMemoryError",
    "HeapDumpPath",      "HeapDumpBeforeFullGC", "HeapDumpAfterFullGC",
    "PrintCompilation",  "PrintConcurrentLocks", "ShowCodeDetailsInExceptionMessages",
};

size_t live_flag_count(void) {
    return flag_count + COUNT_OF(layout_facts);
}

const Flag *live_flag_at(size_t index) {
    return index < flag_count ? &flag_table[index] : &layout_facts[index - flag_count];
}

const Flag *live_flag_named(const char *name) {
    for (size_t i = 0; i < live_flag_count(); i++)
        if (text_is(live_flag_at(i)->name, name))
            return live_flag_at(i);
    return NULL;
}

bool live_flag_is_writable(const Flag *flag) {
    for (size_t i = 0; i < COUNT_OF(writable_names); i++)
        if (text_is(writable_names[i], flag->name))
            return true;
    return false;
}

static const char *switch_text(const char *value) {
    if (text_is(value, "1"))
        return "true";
    return text_is(value, "0") ? "false" : value;
}

void live_flag_set(Thread *thread, const char *name, const char *value, FlagOrigin origin) {
    const Flag *flag = live_flag_named(name);
    if (!flag)
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Lungo has no flag '%s'", name);
    else if (!live_flag_is_writable(flag))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "The flag '%s' cannot be changed while the VM runs", name);
    else if (!flag_set(flag_find(name), flag->type == FLAG_Bool ? switch_text(value) : value, origin))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "'%s' is no value for the flag '%s'", value, name);
}

void flag_print_as_option(const Flag *flag, FILE *out) {
    SCOPED_TEXT value = flag_value_text(flag);
    if (flag->type == FLAG_Bool)
        fprintf(out, "-XX:%c%s", *(FlagBool *)flag->value ? '+' : '-', flag->name);
    else
        fprintf(out, "-XX:%s=%s", flag->name, value);
}

void flags_print_changed(FILE *out) {
    for (const Flag *flag = flag_table; flag < flag_table + flag_count; flag++) {
        if (flag->origin != FLAG_FROM_DEFAULT) {
            flag_print_as_option(flag, out);
            fputc(' ', out);
        }
    }
    fputc('\n', out);
}
