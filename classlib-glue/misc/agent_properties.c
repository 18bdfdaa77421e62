/* The properties by which a VM describes its own command line to tools (jdk.internal.vm.VMSupport). */
#include "classlib-glue/library.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/link/known_classes.h"
#include "vm/object/string.h"

#define STRING "Ljava/lang/String;"

JNIEXPORT jobjectArray JVM_GetVmArguments(JNIEnv *env);

/* The helpers below do nothing once an exception is pending, so only the last result needs a check. */
static Value text(Thread *thread, const char *characters) {
    return thread->exception ? VOID_VALUE : object_value(string_from_text(thread, characters));
}

static Value call(Thread *thread, Class *class, const char *name, const char *descriptor,
                  const Value *arguments) {
    return thread->exception ? VOID_VALUE : call_named(thread, class, name, descriptor, arguments);
}

static void set_property(Thread *thread, Object *properties, const char *key, Value value) {
    call(thread, object_class(properties), "setProperty", "(" STRING STRING ")Ljava/lang/Object;",
         (Value[]){object_value(properties), text(thread, key), value});
}

JNIEXPORT jobject JVM_InitAgentProperties(JNIEnv *env, jobject reference) {
    ENTER_VM(env);
    Object *properties = jni_object(reference);
    Value options = object_value(jni_object(JVM_GetVmArguments(env)));
    Value joined = call(thread, known_classes[KNOWN_STRING], "join",
                        "(Ljava/lang/CharSequence;[Ljava/lang/CharSequence;)" STRING,
                        (Value[]){text(thread, " "), options});
    Value command =
        call(thread, library_class_if_loaded(LIB_SYSTEM), "getProperty", "(" STRING STRING ")" STRING,
             (Value[]){text(thread, "sun.java.command"), text(thread, "")});
    set_property(thread, properties, "sun.java.command", command);
    set_property(thread, properties, "sun.jvm.args", joined);
    set_property(thread, properties, "sun.jvm.flags", text(thread, "")); /* Those from a flags file. */
    return thread->exception ? NULL : reference;
}
