/* For JniChecked.java: each way to misuse JNI that -Xcheck:jni must report. */
#include "tests/native/expect.h"

#include <pthread.h>
#include <sys/resource.h>

static jobject kept;

static void *use_foreign_env(void *context) {
    JNIEnv *env = context;
    JNI(GetVersion);
    return NULL;
}

static jstring new_text(JNIEnv *env) {
    return JNI(NewStringUTF, "text");
}

static jmethodID hash_code(JNIEnv *env, jclass test) {
    return JNI(GetMethodID, test, "hashCode", "()I");
}

static void unattached_thread(JNIEnv *env, jclass test) {
    pthread_t thread;
    pthread_create(&thread, NULL, use_foreign_env, env);
    pthread_join(thread, NULL);
}

static void deleted_local(JNIEnv *env, jclass test) {
    jstring text = new_text(env);
    JNI(DeleteLocalRef, text);
    JNI(GetStringLength, text);
}

static void stale_argument(JNIEnv *env, jclass test) {
    JNI(GetObjectClass, kept);
}

static void deleted_global(JNIEnv *env, jclass test) {
    jobject global = JNI(NewGlobalRef, test);
    JNI(DeleteGlobalRef, global);
    JNI(DeleteGlobalRef, global);
}

static void local_as_global(JNIEnv *env, jclass test) {
    JNI(DeleteGlobalRef, test);
}

static void null_string(JNIEnv *env, jclass test) {
    JNI(GetStringLength, NULL);
}

static void object_as_class(JNIEnv *env, jclass test) {
    hash_code(env, new_text(env));
}

static void bad_method_id(JNIEnv *env, jclass test) {
    JNI(CallVoidMethod, test, (jmethodID)&kept);
}

static void instance_as_static(JNIEnv *env, jclass test) {
    JNI(CallStaticIntMethod, test, hash_code(env, test));
}

static void number_as_object(JNIEnv *env, jclass test) {
    JNI(CallObjectMethod, test, hash_code(env, test));
}

static void bad_argument(JNIEnv *env, jclass test) {
    JNI(CallBooleanMethod, test, JNI(GetMethodID, test, "equals", "(Ljava/lang/Object;)Z"), &kept);
}

static void field_of_other_type(JNIEnv *env, jclass test) {
    JNI(GetLongField, JNI(AllocObject, test), JNI(GetFieldID, test, "count", "I"));
}

static void field_of_other_class(JNIEnv *env, jclass test) {
    JNI(SetIntField, new_text(env), JNI(GetFieldID, test, "count", "I"), 1);
}

static void array_of_other_type(JNIEnv *env, jclass test) {
    JNI(GetLongArrayElements, JNI(NewByteArray, 1), NULL);
}

static void overrun(JNIEnv *env, jclass test) {
    jintArray array = JNI(NewIntArray, 3);
    jint *elements = JNI(GetIntArrayElements, array, NULL);
    elements[3] = 0;
    JNI(ReleaseIntArrayElements, array, elements, 0);
}

static void foreign_chars(JNIEnv *env, jclass test) {
    JNI(ReleaseStringUTFChars, new_text(env), "text");
}

static void throwing_a_string(JNIEnv *env, jclass test) {
    JNI(Throw, new_text(env));
}

static void harmless(JNIEnv *env, jclass test) {
    JNI(FindClass, "Absent");
    JNI(GetVersion);
    JNI(ExceptionClear);

    JNI(CallIntMethod, test, hash_code(env, test));
    jintArray array = JNI(NewIntArray, 1);

    JNI(FindClass, "Ljava/lang/String;");

    JNI(GetPrimitiveArrayCritical, array, NULL);
    JNI(GetArrayLength, array);
}

#define MISUSE(function) {#function, function}
static const struct {
    const char *name;
    void (*commit)(JNIEnv *env, jclass test);
} misuses[] = {
    MISUSE(unattached_thread),    MISUSE(deleted_local),       MISUSE(stale_argument),
    MISUSE(deleted_global),       MISUSE(local_as_global),     MISUSE(null_string),
    MISUSE(object_as_class),      MISUSE(bad_method_id),       MISUSE(instance_as_static),
    MISUSE(number_as_object),     MISUSE(bad_argument),        MISUSE(field_of_other_type),
    MISUSE(field_of_other_class), MISUSE(array_of_other_type), MISUSE(overrun),
    MISUSE(foreign_chars),        MISUSE(throwing_a_string),   MISUSE(harmless),
};

JNIEXPORT void Java_JniChecked_keepLast(JNIEnv *env, jclass test, jobject first, jobject last) {
    kept = last;
}

JNIEXPORT void Java_JniChecked_misuse(JNIEnv *env, jclass test, jstring name) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const char *text = JNI(GetStringUTFChars, name, NULL);
    for (size_t i = 0; i < sizeof misuses / sizeof *misuses; i++) {
        if (strcmp(misuses[i].name, text) == 0)
            misuses[i].commit(env, test);
    }
}

JNIEXPORT jobject Java_JniChecked_returnStale(JNIEnv *env, jclass test) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    return kept;
}

/* The first four members of the table are reserved. */
JNIEXPORT void Java_JniChecked_checkTableIsFull(JNIEnv *env, jclass test) {
    void *const *functions = (void *const *)*env;
    for (size_t i = 4; i < sizeof **env / sizeof *functions; i++)
        EXPECT(functions[i]);
}
