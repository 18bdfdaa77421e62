/* For JniReferences.java: local, global and weak references. */
#include "tests/native/expect.h"

#include <stdlib.h>

enum { MEGABYTE = 1 << 20 };

JNIEXPORT void Java_JniReferences_checkKinds(JNIEnv *env, jclass test, jobject object) {
    jobject local = JNI(NewLocalRef, object), global = JNI(NewGlobalRef, local);
    jweak weak = JNI(NewWeakGlobalRef, global);
    EXPECT(JNI(GetObjectRefType, object) == JNILocalRefType);
    EXPECT(JNI(GetObjectRefType, local) == JNILocalRefType);
    EXPECT(JNI(GetObjectRefType, global) == JNIGlobalRefType);
    EXPECT(JNI(GetObjectRefType, weak) == JNIWeakGlobalRefType);
    EXPECT(JNI(GetObjectRefType, NULL) == JNIInvalidRefType);
    EXPECT(JNI(IsSameObject, weak, object) && !JNI(IsSameObject, weak, test));
    JNI(DeleteLocalRef, object);
    EXPECT(JNI(IsSameObject, local, global));
    JNI(DeleteWeakGlobalRef, weak);
    JNI(DeleteGlobalRef, global);

    EXPECT(!JNI(NewLocalRef, NULL) && !JNI(NewGlobalRef, NULL) && !JNI(NewWeakGlobalRef, NULL));
    JNI(DeleteLocalRef, NULL);
    JNI(DeleteGlobalRef, NULL);
    JNI(DeleteWeakGlobalRef, NULL);
    EXPECT(JNI(EnsureLocalCapacity, 1000) == JNI_OK);
    EXPECT(JNI(EnsureLocalCapacity, -1) < 0 && JNI(PushLocalFrame, -1) < 0);

    JNI(PushLocalFrame, 1);
    jobject passed_out = JNI(PopLocalFrame, JNI(NewStringUTF, "passed out"));
    JNI(NewStringUTF, "takes the next slot");
    EXPECT(JNI(GetStringLength, passed_out) == 10);
    JNI(PushLocalFrame, 1); /* Never popped: returning must do that. */
}

JNIEXPORT void Java_JniReferences_checkLocalsSurvive(JNIEnv *env, jclass test, jint count) {
    jintArray *arrays = calloc((size_t)count, sizeof *arrays);
    for (jint i = 0; i < count; i++) {
        JNI(DeleteLocalRef, JNI(NewIntArray, 1));
        arrays[i] = JNI(NewIntArray, 1);
        JNI(SetIntArrayRegion, arrays[i], 0, 1, &i);
    }
    JNI(CallStaticVoidMethod, test, JNI(GetStaticMethodID, test, "collect", "()V"));
    for (jint i = 0; i < count; i++) {
        jint element = -1;
        JNI(GetIntArrayRegion, arrays[i], 0, 1, &element);
        EXPECT(element == i);
    }
    free(arrays);
}

JNIEXPORT void Java_JniReferences_allocateAndDelete(JNIEnv *env, jclass test, jint arrays) {
    jarray previous = NULL;
    for (jint i = 0; i < arrays; i++) {
        jarray array = JNI(NewByteArray, MEGABYTE);
        EXPECT(array);
        JNI(DeleteLocalRef, previous);
        previous = array;
    }
}

JNIEXPORT void Java_JniReferences_allocateInFrames(JNIEnv *env, jclass test, jint arrays) {
    for (jint i = 0; i < arrays; i++) {
        JNI(PushLocalFrame, 1);
        EXPECT(JNI(NewByteArray, MEGABYTE));
        JNI(PopLocalFrame, NULL);
    }
}

JNIEXPORT void Java_JniReferences_allocateAndReturn(JNIEnv *env, jclass test) {
    EXPECT(JNI(NewByteArray, MEGABYTE));
}

static jobject strong;
static jweak strong_watcher, weak;

JNIEXPORT void Java_JniReferences_hold(JNIEnv *env, jclass test, jobject strongly, jobject weakly) {
    strong = JNI(NewGlobalRef, strongly);
    strong_watcher = JNI(NewWeakGlobalRef, strongly);
    weak = JNI(NewWeakGlobalRef, weakly);
}

JNIEXPORT jobject Java_JniReferences_held(JNIEnv *env, jclass test) {
    return strong;
}

JNIEXPORT jboolean Java_JniReferences_isCollected(JNIEnv *env, jclass test, jboolean strongly_held) {
    return JNI(IsSameObject, strongly_held ? strong_watcher : weak, NULL);
}

JNIEXPORT void Java_JniReferences_release(JNIEnv *env, jclass test) {
    JNI(DeleteGlobalRef, strong);
}

JNIEXPORT void Java_JniReferences_forget(JNIEnv *env, jclass test) {
    EXPECT(!JNI(NewLocalRef, weak) && !JNI(NewGlobalRef, weak));
    JNI(DeleteWeakGlobalRef, weak);
    JNI(DeleteWeakGlobalRef, strong_watcher);
}
