/* NullPointerException.getMessage asks for its text only when somebody wants it. */
#include "classlib-glue/stack/backtrace.h"
#include "vm/interp/null_message.h"
#include "vm/jni/entry.h"
#include "vm/link/describe.h"
#include "vm/object/string.h"
#include "vm/support/flags.h"

JNIEXPORT jstring JVM_GetExtendedNPEMessage(JNIEnv *env, jthrowable exception) {
    ENTER_VM(env);
    Method *method;
    int bytecode_index;
    if (!flags.explain_null_pointers || !backtrace_origin(jni_object(exception), &method, &bytecode_index))
        return NULL;
    SCOPED_TEXT message = null_message(method, bytecode_index);
    return message ? jni_local(thread, string_from_text(thread, message)) : NULL;
}
