/* The options of HotSpotDiagnosticMXBean. */
#include "classlib-glue/management/jmm.h"
#include "classlib-glue/management/live_flags.h"
#include "vm/jni/entry.h"
#include "vm/link/describe.h"
#include "vm/link/known_classes.h"
#include "vm/object/array.h"
#include "vm/object/string.h"
#include "vm/support/fatal.h"
#include "vm/support/printable.h"

#include <inttypes.h>

static const Flag *flag_of_string(const Object *name) {
    SCOPED_TEXT text = string_to_utf8(name);
    return live_flag_named(text);
}

jobjectArray jmm_get_flag_names(JNIEnv *env) {
    ENTER_VM(env);
    Array *names = array_new_of(thread, known_classes[KNOWN_STRING], (int32_t)live_flag_count());
    for (int32_t i = 0; !thread->exception && i < names->length; i++)
        element_store(names, i, string_from_text(thread, live_flag_at(i)->name));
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
        [FLAG_FROM_BEAN] = ORIGIN_BEAN,
        [FLAG_FROM_TOOL] = ORIGIN_TOOL,
    };
    FlagReport report = report_value(thread, flag);
    if (!thread->exception)
        report.name = jni_local(thread, string_from_text(thread, flag->name));
    report.origin = origins[flag->origin];
    report.is_writable = report.is_external = live_flag_is_writable(flag);
    return report;
}

/* Reports the flags that `names` lists, or all. Returns how many it found; the others' reports have no name.
 */
jint jmm_get_flags(JNIEnv *env, jobjectArray names, FlagReport *reports, jint capacity) {
    ENTER_VM(env);
    const Array *wanted = (Array *)jni_object(names);
    int32_t count = wanted ? wanted->length : (int32_t)live_flag_count();
    jint found = 0;
    for (int32_t i = 0; i < count && i < capacity && !thread->exception; i++) {
        const Flag *flag = wanted ? flag_of_string(element_load(wanted, i)) : live_flag_at(i);
        reports[i] = flag ? report_flag(thread, flag) : (FlagReport){0};
        found += flag != NULL;
    }
    return thread->exception ? 0 : found;
}

static char *value_text(const Flag *flag, jvalue value) {
    switch (flag->type) {
    case FLAG_Bool: return format_text("%d", value.z);
    case FLAG_Int:
    case FLAG_Size: return format_text("%" PRId64, (int64_t)value.j);
    case FLAG_Real: return format_text("%a", value.d);
    case FLAG_Text:
    case FLAG_List: break;
    }
    SCOPED_TEXT given = string_to_utf8(jni_object(value.l));
    return to_standard_utf8(given);
}

/* The library has checked that the flag exists, and has given the value the flag's type. */
void jmm_set_flag(JNIEnv *env, jstring name, jvalue value) {
    ENTER_VM(env);
    const Flag *flag = flag_of_string(jni_object(name));
    SCOPED_TEXT text = value_text(flag, value);
    live_flag_set(thread, flag->name, text, FLAG_FROM_BEAN);
}
