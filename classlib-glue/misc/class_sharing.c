/* The library's questions about HotSpot's class data sharing. Lungo reads and writes no such archive.
 * The entries that the library calls only when sharing is on are in unsupported.c. */
#include <jni.h>

JNIEXPORT jboolean JVM_IsSharingEnabled(JNIEnv *env) {
    return JNI_FALSE;
}

JNIEXPORT jboolean JVM_IsCDSDumpingEnabled(JNIEnv *env) {
    return JNI_FALSE;
}

JNIEXPORT jboolean JVM_IsDumpingClassList(JNIEnv *env) {
    return JNI_FALSE;
}

/* Zero says that no archive is being written. */
JNIEXPORT jlong JVM_GetRandomSeedForDumping(void) {
    return 0;
}

/* With no archive the class's fields stay null, and it computes their values itself. */
JNIEXPORT void JVM_InitializeFromArchive(JNIEnv *env, jclass class) {}
