/* For CompiledNativeCalls.java. */
#include "tests/native/expect.h"

JNIEXPORT jobject Java_CompiledNativeCalls_pick(JNIEnv *env, jclass test, jobject first, jint index,
                                                jobject second, jobject third) {
    return (jobject[]){test, first, second, third}[index];
}

JNIEXPORT jobject Java_CompiledNativeCalls_pickOwn(JNIEnv *env, jobject this, jbyte index, jobject first,
                                                   jlong wide, jobject second) {
    EXPECT(wide == -1L - index);
    return (jobject[]){this, first, second}[index];
}

JNIEXPORT jdouble Java_CompiledNativeCalls_weigh(JNIEnv *env, jclass test, jfloat a, jint b, jdouble c,
                                                 jdouble d, jshort e, jdouble f, jdouble g, jdouble h,
                                                 jdouble i, jfloat j) {
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j;
}

JNIEXPORT jlong Java_CompiledNativeCalls_weighFive(JNIEnv *env, jclass test, jint a, jint b, jint c, jint d,
                                                   jint e) {
    return a + 2L * b + 3L * c + 4L * d + 5L * e;
}

JNIEXPORT jobject Java_CompiledNativeCalls_pickOfMany(JNIEnv *env, jclass test, jint index, jobject a,
                                                      jobject b, jobject c, jobject d, jdouble half,
                                                      jobject e, jlong wide, jobject f, jobject g, jobject h,
                                                      jobject i, jobject j) {
    EXPECT(half == 0.5 && wide == -1L - index);
    return (jobject[]){a, b, c, d, e, f, g, h, i, j}[index];
}

JNIEXPORT jfloat Java_CompiledNativeCalls_half(JNIEnv *env, jclass test, jfloat value) {
    return value / 2;
}

JNIEXPORT jobject Java_CompiledNativeCalls_runThenGive(JNIEnv *env, jclass test, jobject task,
                                                       jobject result) {
    JNI(CallVoidMethod, task, JNI(GetMethodID, JNI(GetObjectClass, task), "run", "()V"));
    return result;
}

static jlong low_byte_is_negative(JNIEnv *env, jclass test) {
    return 0x1234567890;
}

static jlong low_byte_is_positive(JNIEnv *env, jclass test) {
    return -0x100 + 7;
}

JNIEXPORT void Java_CompiledNativeCalls_bind(JNIEnv *env, jclass test, jint sign) {
    JNINativeMethod method = {"bound", "()B", sign < 0 ? low_byte_is_negative : low_byte_is_positive};
    EXPECT((sign ? JNI(RegisterNatives, test, &method, 1) : JNI(UnregisterNatives, test)) == JNI_OK);
}
