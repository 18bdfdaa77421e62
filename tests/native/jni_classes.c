/* For JniClasses.java: classes, members, exceptions and monitors. */
#include "tests/native/expect.h"

#include <stddef.h>

JNIEXPORT void Java_JniClasses_checkTable(JNIEnv *env, jclass test) {
    void *const *functions = (void *const *)*env;
    size_t first = offsetof(struct JNINativeInterface_, GetVersion) / sizeof(void *);
    for (size_t i = first; i < sizeof **env / sizeof(void *); i++)
        EXPECT(functions[i]);
    EXPECT(JNI(GetVersion) >= JNI_VERSION_10);
}

JNIEXPORT void Java_JniClasses_checkClasses(JNIEnv *env, jclass test, jclass primitive) {
    jclass object = JNI(FindClass, "java/lang/Object"), string = JNI(FindClass, "java/lang/String");
    jclass sequence = JNI(FindClass, "java/lang/CharSequence"),
           strings = JNI(FindClass, "[Ljava/lang/String;");
    EXPECT(JNI(FindClass, "JniClasses$Lazy"));
    EXPECT(JNI(IsSameObject, JNI(FindClass, "Ljava/lang/String;"), string));
    EXPECT(!JNI(FindClass, "no/Such"));
    EXPECT_THROWN("java.lang.NoClassDefFoundError: no/Such");
    EXPECT(!JNI(FindClass, "java.lang.String"));
    EXPECT_THROWN("java.lang.NoClassDefFoundError: java.lang.String");
    EXPECT(!JNI(FindClass, "[Q"));
    EXPECT_THROWN("java.lang.NoClassDefFoundError: [Q");
    EXPECT(!JNI(FindClass, ""));
    EXPECT_THROWN("java.lang.NoClassDefFoundError");
    EXPECT(!JNI(FindClass, NULL));
    EXPECT_THROWN("java.lang.NoClassDefFoundError: No class name given");
    EXPECT(!JNI(FindClass, "JniClasses$Broken"));
    EXPECT_THROWN("java.lang.ExceptionInInitializerError");

    EXPECT(JNI(IsSameObject, JNI(GetSuperclass, string), object));
    EXPECT(JNI(IsSameObject, JNI(GetSuperclass, strings), object));
    EXPECT(!JNI(GetSuperclass, object) && !JNI(GetSuperclass, sequence) && !JNI(GetSuperclass, primitive));
    EXPECT(JNI(IsAssignableFrom, string, sequence) && !JNI(IsAssignableFrom, sequence, string));
    EXPECT(JNI(IsAssignableFrom, primitive, primitive) && !JNI(IsAssignableFrom, primitive, object));
    EXPECT(JNI(IsInstanceOf, NULL, string) && JNI(IsInstanceOf, test, object));
    EXPECT(!JNI(IsInstanceOf, test, string) && !JNI(IsInstanceOf, test, primitive));
}

JNIEXPORT void Java_JniClasses_checkMembers(JNIEnv *env, jclass test, jobject child) {
    jclass class = JNI(GetObjectClass, child);
    EXPECT(JNI(GetIntField, child, JNI(GetFieldID, class, "inherited", "I")) == 5);
    EXPECT(JNI(GetStaticIntField, class, JNI(GetStaticFieldID, class, "ANSWER", "I")) == 42);
    EXPECT(JNI(CallIntMethod, child, JNI(GetMethodID, class, "twice", "(I)I"), 4) == 8);

    EXPECT(!JNI(GetMethodID, class, "<init>", "(I)V"));
    EXPECT_THROWN("java.lang.NoSuchMethodError: LJniClasses$Child;.<init>(I)V");
    EXPECT(!JNI(GetStaticMethodID, class, "twice", "(I)I"));
    EXPECT_THROWN("java.lang.NoSuchMethodError: static LJniClasses$Child;.twice(I)I");
    EXPECT(!JNI(GetMethodID, class, "nameThatNoClassUses", "()V"));
    EXPECT_THROWN("java.lang.NoSuchMethodError: nameThatNoClassUses");
    EXPECT(!JNI(GetFieldID, class, "ANSWER", "I"));
    EXPECT_THROWN("java.lang.NoSuchFieldError: JniClasses$Child.ANSWER I");
    EXPECT(!JNI(GetStaticFieldID, class, "inherited", "I"));
    EXPECT_THROWN("java.lang.NoSuchFieldError: inherited");
}

JNIEXPORT void Java_JniClasses_checkReflection(JNIEnv *env, jclass test, jobject child, jobject method,
                                               jobject constructor, jobject field) {
    jclass class = JNI(GetObjectClass, child);
    jmethodID equals = JNI(GetMethodID, class, "equals", "(Ljava/lang/Object;)Z");
    jmethodID method_id = JNI(FromReflectedMethod, method);
    jmethodID constructor_id = JNI(FromReflectedMethod, constructor);
    jfieldID field_id = JNI(FromReflectedField, field);
    EXPECT(JNI(CallIntMethod, child, method_id, 21) == 42);
    EXPECT(JNI(GetIntField, JNI(NewObject, class, constructor_id), field_id) == 5);
    EXPECT(JNI(CallBooleanMethod, method, equals, JNI(ToReflectedMethod, class, method_id, false)));
    EXPECT(JNI(CallBooleanMethod, constructor, equals, JNI(ToReflectedMethod, class, constructor_id, false)));
    EXPECT(JNI(CallBooleanMethod, field, equals, JNI(ToReflectedField, class, field_id, false)));
}

JNIEXPORT jclass Java_JniClasses_define(JNIEnv *env, jclass test, jstring name, jobject loader,
                                        jarray bytes) {
    const char *text = name ? JNI(GetStringUTFChars, name, NULL) : NULL;
    jbyte *elements = JNI(GetByteArrayElements, bytes, NULL);
    jclass class = JNI(DefineClass, text, loader, elements, JNI(GetArrayLength, bytes));
    JNI(ReleaseByteArrayElements, bytes, elements, JNI_ABORT);
    if (name)
        JNI(ReleaseStringUTFChars, name, text);
    return class;
}

JNIEXPORT jobject Java_JniClasses_moduleOf(JNIEnv *env, jclass test, jobject class) {
    return JNI(GetModule, class);
}

static void check_pending_exception_survives(JNIEnv *env, jthrowable sample) {
    jclass system = JNI(FindClass, "java/lang/System");
    jmethodID collect = JNI(GetStaticMethodID, system, "gc", "()V");
    JNI(ThrowNew, JNI(GetObjectClass, sample), "held only by the thread");
    JNI(DeleteGlobalRef, JNI(NewGlobalRef, sample));
    EXPECT(JNI(PushLocalFrame, 4) == JNI_OK);
    JNI(PopLocalFrame, NULL);
    JNI(CallStaticVoidMethod, system, collect);
    EXPECT_THROWN("java.lang.ArithmeticException: held only by the thread");
}

JNIEXPORT void Java_JniClasses_checkExceptions(JNIEnv *env, jclass test, jthrowable sample) {
    EXPECT(!JNI(ExceptionCheck) && !JNI(ExceptionOccurred));
    EXPECT(JNI(Throw, sample) == JNI_OK);
    EXPECT(JNI(ExceptionCheck));
    EXPECT(JNI(IsSameObject, JNI(ExceptionOccurred), sample));
    JNI(ExceptionClear);
    EXPECT(!JNI(ExceptionCheck));

    jclass error = JNI(FindClass, "java/lang/Error");
    JNI(Throw, sample);
    EXPECT(JNI(ThrowNew, error, "caf\xc3\xa9 %s") == JNI_OK);
    EXPECT_THROWN("java.lang.Error: caf\xc3\xa9 %s");
    JNI(ThrowNew, error, NULL);
    EXPECT_THROWN("java.lang.Error");
    JNI(ThrowNew, JNI(FindClass, "java/util/EmptyStackException"), "has no such constructor");
    EXPECT_THROWN("java.lang.NoSuchMethodError");
    check_pending_exception_survives(env, sample);
}

JNIEXPORT void Java_JniClasses_describe(JNIEnv *env, jclass test, jthrowable throwable) {
    JNI(Throw, throwable);
    JNI(ExceptionDescribe);
    EXPECT(!JNI(ExceptionCheck));
}

JNIEXPORT jobject Java_JniClasses_throwAndReturn(JNIEnv *env, jclass test) {
    JNI(ThrowNew, JNI(FindClass, "java/io/IOException"), "checked, and not declared");
    return test;
}

JNIEXPORT jint Java_JniClasses_lock(JNIEnv *env, jclass test, jobject object) {
    return JNI(MonitorEnter, object);
}

JNIEXPORT jint Java_JniClasses_unlock(JNIEnv *env, jclass test, jobject object) {
    return JNI(MonitorExit, object);
}
