/* The natives of Object, System and String that deal with objects as memory. The builtins are what Java code
 * calls; the JVM_* forms serve the JDK's native libraries. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/routines/routines.h"
#include "vm/jni/entry.h"
#include "vm/object/array.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"

static int32_t enter_hash_code(Thread *thread, Ref object) {
    return object_identity_hash(ref_decode(object));
}

static Value identity_hash(Thread *thread, const Value *arguments) {
    return int_value(enter_hash_code(thread, arguments[0].ref));
}

BUILTIN_ROW("java/lang/Object", "hashCode", "()I", identity_hash, (const void *)enter_hash_code);
BUILTIN_ROW("java/lang/System", "identityHashCode", "(Ljava/lang/Object;)I", identity_hash);

BUILTIN("java/lang/Object", "getClass", "()Ljava/lang/Class;", get_class) {
    return object_value(object_class(value_object(arguments[0]))->mirror);
}

BUILTIN("java/lang/Object", "clone", "()Ljava/lang/Object;", clone_object) {
    return object_value(object_clone(thread, value_object(arguments[0])));
}

ROUTINE(ROUTINE_TRIES, "java/lang/Object", "clone", "()Ljava/lang/Object;", clone_inline, Ref original) {
    Object *clone = object_clone_inline(thread_current(), ref_decode(original));
    return clone ? ref_encode(clone) : ROUTINE_DECLINES;
}

BUILTIN("java/lang/System", "arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V", copy_array) {
    array_copy(thread, value_object(arguments[0]), arguments[1].i, value_object(arguments[2]), arguments[3].i,
               arguments[4].i);
    return VOID_VALUE;
}

BUILTIN("java/lang/String", "intern", "()Ljava/lang/String;", intern_string) {
    return object_value(string_intern(thread, value_object(arguments[0])));
}

ROUTINE(ROUTINE_WRITES, "java/lang/String", "intern", "()Ljava/lang/String;", intern_in_place, Ref string) {
    return ref_encode(string_intern(thread_current(), ref_decode(string)));
}

JNIEXPORT jint JVM_IHashCode(JNIEnv *env, jobject object) {
    ENTER_VM(env);
    return object_identity_hash(jni_object(object));
}

JNIEXPORT jobject JVM_Clone(JNIEnv *env, jobject object) {
    ENTER_VM(env);
    return jni_local(thread, object_clone(thread, jni_object(object)));
}

JNIEXPORT void JVM_ArrayCopy(JNIEnv *env, jclass system, jobject source, jint source_index, jobject target,
                             jint target_index, jint count) {
    ENTER_VM(env);
    array_copy(thread, jni_object(source), source_index, jni_object(target), target_index, count);
}

JNIEXPORT jstring JVM_InternString(JNIEnv *env, jstring string) {
    ENTER_VM(env);
    return string ? jni_local(thread, string_intern(thread, jni_object(string))) : NULL;
}
