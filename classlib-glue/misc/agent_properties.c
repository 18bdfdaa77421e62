#include "classlib-glue/misc/agent_properties.h"

#include "classlib-glue/library.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/link/describe.h"
#include "vm/object/string.h"
#include "vm/options/options.h"
#include "vm/options/properties.h"

#define STRING "Ljava/lang/String;"

static bool set_property(Thread *thread, Object *properties, const char *key, const char *value) {
    Object *key_string = string_from_text(thread, key);
    Object *value_string = key_string ? string_from_text(thread, value) : NULL;
    if (value_string)
        call_named(thread, object_class(properties), "setProperty", "(" STRING STRING ")Ljava/lang/Object;",
                   (Value[]){object_value(properties), object_value(key_string), object_value(value_string)});
    return !thread->exception;
}

JNIEXPORT jobject JVM_InitAgentProperties(JNIEnv *env, jobject reference) {
    ENTER_VM(env);
    Object *properties = jni_object(reference);
    SCOPED_TEXT options = options_given_text();
    bool is_set =
        set_property(thread, properties, "sun.java.command", property_get("sun.java.command") ?: "") &&
        set_property(thread, properties, "sun.jvm.args", options) &&
        set_property(thread, properties, "sun.jvm.flags", ""); /* Those from a flags file. */
    return is_set ? reference : NULL;
}

void system_properties_print(Thread *thread, FILE *out) {
    library_print(thread, LIB_VM_SUPPORT, "serializePropertiesToByteArray", "()[B", NULL, out);
}

void agent_properties_print(Thread *thread, FILE *out) {
    library_print(thread, LIB_VM_SUPPORT, "serializeAgentPropertiesToByteArray", "()[B", NULL, out);
}
