/* Runtime.halt, in which System.exit also ends. */
#include "classlib-glue/boot/boot.h"
#include "classlib-glue/jvmti/agents.h"
#include "vm/jni/entry.h"
#include "vm/support/embedder.h"

/* A chance to act before the shutdown hooks run, which nothing in Lungo needs. */
JNIEXPORT void JVM_BeforeHalt(void) {}

static void stop_agents(void) {
    ENTER_VM(thread_env(thread_current()));
    agents_stop(thread);
}

JNIEXPORT void JVM_Halt(jint status) {
    stop_agents();
    boot_prepare_exit();
    vm_exit(status);
}
