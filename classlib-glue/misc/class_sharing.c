/* The library's questions about HotSpot's class data sharing. Lungo keeps no classes that way, and its
 * archive of objects is in place before the library asks (classlib-glue/archive/).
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

/* Zero leaves the order of Set.of and Map.of random. */
JNIEXPORT jlong JVM_GetRandomSeedForDumping(void) {
    return 0;
}

/* A class whose fields are still null computes their values itself. */
JNIEXPORT void JVM_InitializeFromArchive(JNIEnv *env, jclass class) {}

/* They were defined when their objects were restored. */
JNIEXPORT void JVM_DefineArchivedModules(JNIEnv *env, jobject platform_loader, jobject system_loader) {}
