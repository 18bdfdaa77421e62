/* Runtime.halt, in which System.exit also ends. */
#include "classlib-glue/boot/boot.h"
#include "vm/support/embedder.h"

#include <jni.h>

/* A chance to act before the shutdown hooks run, which nothing in Lungo needs. */
JNIEXPORT void JVM_BeforeHalt(void) {}

JNIEXPORT void JVM_Halt(jint status) {
    boot_prepare_exit();
    vm_exit(status);
}
