/* The library's questions about what this VM and machine can do. */
#include "vm/jni/entry.h"
#include "vm/object/string.h"
#include "vm/support/flags.h"

/* Of the JVM_* interface, as JDK 9 and later number it. */
JNIEXPORT jint JVM_GetInterfaceVersion(void) {
    return 6;
}

/* Whether a long can be compared and exchanged atomically. */
JNIEXPORT jboolean JVM_SupportsCX8(void) {
    return JNI_TRUE;
}

/* Whether the library may read the control group's limits and figures. */
JNIEXPORT jboolean JVM_IsUseContainerSupport(void) {
    return flags.use_container_support;
}

/* Where tools and VMs meet, so it does not follow java.io.tmpdir. */
JNIEXPORT jstring JVM_GetTemporaryDirectory(JNIEnv *env) {
    ENTER_VM(env);
    return jni_local(thread, string_from_text(thread, "/tmp"));
}
