/* Every flag is shown, and none can be set once the VM runs. */
#include "classlib-glue/management/flag_reports.h"

#include "classlib-glue/management/jmm.h"
#include "vm/jni/entry.h"
#include "vm/link/known_classes.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/support/flags.h"

#include <stdlib.h>
#include <string.h>

/* Facts of Lungo's layout. Libraries that estimate the size of objects ask for them under HotSpot's names. */
static const Flag layout_facts[] = {
    {"UseCompressedOops", FLAG_Bool, &(FlagBool){sizeof(Ref) == 4}},
    {"UseCompressedClassPointers", FLAG_Bool, &(FlagBool){sizeof((Object){0}.class_word) == 4}},
    {"ObjectAlignmentInBytes", FLAG_Int, &(FlagInt){GRANULE_SIZE}},
};

size_t reported_flag_count(void) {
    return flag_count + COUNT_OF(layout_facts);
}

static const Flag *reported_flag(size_t index) {
    return index < flag_count ? &flag_table[index] : &layout_facts[index - flag_count];
}

/* NULL if there is none of that name. */
static const Flag *reported_flag_named(const Object *name) {
    char *text = string_to_utf8(name);
    size_t index = 0;
    while (index < reported_flag_count() && strcmp(reported_flag(index)->name, text) != 0)
        index++;
    free(text);
    return index < reported_flag_count() ? reported_flag(index) : NULL;
}

jobjectArray jmm_get_flag_names(JNIEnv *env) {
    ENTER_VM(env);
    Array *names = array_new_of(thread, known_classes[KNOWN_STRING], (int32_t)reported_flag_count());
    for (int32_t i = 0; !thread->exception && i < names->length; i++)
        element_store(names, i, string_from_text(thread, reported_flag(i)->name));
    return jni_local(thread, names);
}

static FlagReport report_value(Thread *thread, const Flag *flag) {
    switch (flag->type) {
    case FLAG_Bool: return (FlagReport){.type = REPORT_BOOLEAN, .value.z = *(FlagBool *)flag->value};
    case FLAG_Int:
    case FLAG_Size: return (FlagReport){.type = REPORT_LONG, .value.j = *(FlagInt *)flag->value};
    case FLAG_Real: return (FlagReport){.type = REPORT_DOUBLE, .value.d = *(FlagReal *)flag->value};
    case FLAG_Text:
    case FLAG_List: break;
    }
    FlagText text = *(FlagText *)flag->value;
    return (FlagReport){.type = REPORT_STRING,
                        .value.l = jni_local(thread, string_from_text(thread, text ? text : ""))};
}

static FlagReport report_flag(Thread *thread, const Flag *flag) {
    static const unsigned origins[] = {
        [FLAG_FROM_DEFAULT] = ORIGIN_DEFAULT,
        [FLAG_FROM_COMMAND_LINE] = ORIGIN_COMMAND_LINE,
        [FLAG_FROM_ENVIRONMENT] = ORIGIN_ENVIRONMENT,
        [FLAG_FROM_ERGONOMICS] = ORIGIN_ERGONOMIC,
    };
    FlagReport report = report_value(thread, flag);
    if (!thread->exception)
        report.name = jni_local(thread, string_from_text(thread, flag->name));
    report.origin = origins[flag->origin];
    return report;
}

/* Reports the flags that `names` lists, or all. Returns how many it found; the others' reports have no name.
 */
jint jmm_get_flags(JNIEnv *env, jobjectArray names, FlagReport *reports, jint capacity) {
    ENTER_VM(env);
    const Array *wanted = (Array *)jni_object(names);
    int32_t count = wanted ? wanted->length : (int32_t)reported_flag_count();
    jint found = 0;
    for (int32_t i = 0; i < count && i < capacity && !thread->exception; i++) {
        const Flag *flag = wanted ? reported_flag_named(element_load(wanted, i)) : reported_flag(i);
        reports[i] = flag ? report_flag(thread, flag) : (FlagReport){0};
        found += flag != NULL;
    }
    return thread->exception ? 0 : found;
}

void jmm_set_flag(JNIEnv *env, jstring name, jvalue value) {
    ENTER_VM(env);
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "No flag of Lungo can be set while it runs");
}
