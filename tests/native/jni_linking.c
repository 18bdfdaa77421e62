/* For JniLinking.java: names, registration and the calling convention. */
#include "tests/native/expect.h"

static bool found_class;

static jlong all_bits(JNIEnv *env, jclass test) {
    return 0x123456789abcde80;
}

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env;
    EXPECT((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_10) == JNI_OK);
    jclass test = JNI(FindClass, "JniLinking");
    found_class = test != NULL;
    JNINativeMethod methods[] = {{"asBoolean", "()Z", all_bits}, {"asByte", "()B", all_bits},
                                 {"asChar", "()C", all_bits},    {"asShort", "()S", all_bits},
                                 {"asInt", "()I", all_bits},     {"asLong", "()J", all_bits}};
    EXPECT(JNI(RegisterNatives, test, methods, sizeof methods / sizeof methods[0]) == JNI_OK);
    return JNI_VERSION_10;
}

JNIEXPORT jboolean Java_JniLinking_onLoadFoundThisClass(JNIEnv *env, jclass test) {
    return found_class;
}

JNIEXPORT jint Java_JniLinking_under_1score(JNIEnv *env, jclass test) {
    return 1;
}

JNIEXPORT jint Java_JniLinking_caf_000e9(JNIEnv *env, jclass test) {
    return 2;
}

JNIEXPORT jint Java_JniLinking_00024Inner_in_00024ner(JNIEnv *env, jclass test) {
    return 3;
}

JNIEXPORT jint Java_JniLinking_overloaded__(JNIEnv *env, jclass test) {
    return 4;
}

JNIEXPORT jint Java_JniLinking_overloaded___3Ljava_lang_String_2J(JNIEnv *env, jclass test, jarray strings,
                                                                  jlong value) {
    return (jint)value;
}

JNIEXPORT jstring Java_JniLinking_many(JNIEnv *env, jobject this, jboolean z, jbyte b, jchar c, jshort s,
                                       jint i, jlong j, jstring text, jobject nothing, jfloat f1, jdouble d2,
                                       jfloat f3, jdouble d4, jfloat f5, jdouble d6, jfloat f7, jdouble d8,
                                       jfloat f9, jdouble d10, jbyte last) {
    EXPECT(JNI(IsSameObject, JNI(GetObjectClass, this), JNI(FindClass, "JniLinking")));
    EXPECT(z == JNI_TRUE && b == -2 && c == 0xfffd && s == -4 && i == -5 && j == 1L << 40 && !nothing);
    EXPECT(f1 == 1 && d2 == 2 && f3 == 3 && d4 == 4 && f5 == 5 && d6 == 6 && f7 == 7 && d8 == 8);
    EXPECT(f9 == 9 && d10 == 10 && last == -11);
    return text;
}

JNIEXPORT jfloat Java_JniLinking_half__F(JNIEnv *env, jclass test, jfloat value) {
    return value / 2;
}

JNIEXPORT jdouble Java_JniLinking_half__D(JNIEnv *env, jclass test, jdouble value) {
    return value / 2;
}

JNIEXPORT void Java_JniLinking_holdingThis(JNIEnv *env, jobject this, jobject check) {
    JNI(DeleteLocalRef, this); /* The VM must still know what to unlock. */
    JNI(CallVoidMethod, check, JNI(GetMethodID, JNI(FindClass, "java/lang/Runnable"), "run", "()V"));
}

JNIEXPORT void Java_JniLinking_holdingClass(JNIEnv *env, jclass test, jobject check) {
    Java_JniLinking_holdingThis(env, JNI(NewLocalRef, test), check);
}

JNIEXPORT void Java_JniLinking_register(JNIEnv *env, jclass test, jint answer) {
    JNINativeMethod method = {"registered", "()I",
                              answer == 1 ? Java_JniLinking_under_1score : Java_JniLinking_caf_000e9};
    EXPECT(JNI(RegisterNatives, test, &method, 1) == JNI_OK);
}

JNIEXPORT void Java_JniLinking_unregister(JNIEnv *env, jclass test) {
    EXPECT(JNI(UnregisterNatives, test) == JNI_OK);
}

JNIEXPORT void Java_JniLinking_checkBadRegistrations(JNIEnv *env, jclass test) {
    EXPECT(JNI(RegisterNatives, test, &(JNINativeMethod){"registered", "()V", all_bits}, 1) < 0);
    EXPECT_THROWN(
        "java.lang.NoSuchMethodError: Method 'void JniLinking.registered()' name or signature does");
    EXPECT(JNI(RegisterNatives, test, &(JNINativeMethod){"checkNames", "()V", all_bits}, 1) < 0);
    EXPECT_THROWN(
        "java.lang.NoSuchMethodError: Method 'void JniLinking.checkNames()' is not declared as native");
    EXPECT(JNI(RegisterNatives, test, &(JNINativeMethod){"registered", "(L", all_bits}, 1) < 0);
    EXPECT_THROWN("java.lang.NoSuchMethodError: Method JniLinking.registered(L not found");
}
