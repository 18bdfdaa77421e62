/* The natives of java.lang.ref, and the registration of finalizers. */
#include "vm/heap/references.h"
#include "classlib-glue/builtin.h"
#include "classlib-glue/library.h"
#include "classlib-glue/memory/memory_hooks.h"
#include "classlib-glue/routines/routines.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"

static bool refers_to(const Object *reference, const Object *object) {
    return field_load(reference, classlib_layout.reference_referent) == object;
}

static void clear(Object *reference) {
    field_store(reference, classlib_layout.reference_referent, NULL);
}

BUILTIN("java/lang/ref/Reference", "refersTo0", "(Ljava/lang/Object;)Z", reference_refers_to) {
    return int_value(refers_to(value_object(arguments[0]), value_object(arguments[1])));
}

BUILTIN_ROW("java/lang/ref/PhantomReference", "refersTo0", "(Ljava/lang/Object;)Z", reference_refers_to);

BUILTIN("java/lang/ref/Reference", "clear0", "()V", reference_clear) {
    clear(value_object(arguments[0]));
    return VOID_VALUE;
}

BUILTIN_ROW("java/lang/ref/PhantomReference", "clear0", "()V", reference_clear);

ROUTINE(ROUTINE_WRITES, "java/lang/ref/Reference", "clear0", "()V", clear_referent, Ref reference) {
    clear(ref_decode(reference));
    return 0;
}

JNIEXPORT jboolean JVM_ReferenceRefersTo(JNIEnv *env, jobject reference, jobject object) {
    ENTER_VM(env);
    return refers_to(jni_object(reference), jni_object(object));
}

JNIEXPORT jboolean JVM_PhantomReferenceRefersTo(JNIEnv *env, jobject reference, jobject object) {
    return JVM_ReferenceRefersTo(env, reference, object);
}

JNIEXPORT void JVM_ReferenceClear(JNIEnv *env, jobject reference) {
    ENTER_VM(env);
    clear(jni_object(reference));
}

JNIEXPORT jobject JVM_GetAndClearReferencePendingList(JNIEnv *env) {
    ENTER_VM(env);
    return jni_local(thread, pending_references_take());
}

JNIEXPORT jboolean JVM_HasReferencePendingList(JNIEnv *env) {
    return pending_references_exist();
}

JNIEXPORT void JVM_WaitForReferencePendingList(JNIEnv *env) {
    ENTER_VM(env);
    pending_references_await(thread);
}

bool register_finalizer(Thread *thread, Object *object) {
    Class *finalizer = library_class(thread, LIB_FINALIZER);
    if (!finalizer)
        return false;
    Method *method = class_declared_method(finalizer, SYMBOL("register"), SYMBOL("(Ljava/lang/Object;)V"));
    call_method(thread, method, (Value[]){object_value(object)});
    return !thread->exception;
}
