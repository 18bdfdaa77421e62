/* The JVM_* entries that the JDK's libraries import and Lungo does not provide. A library does not load
 * unless all its imports exist, so each is defined here, to throw an error that names it. */
#include "vm/jni/entry.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"

static void refuse(const char *name) {
    Thread *caller = thread_current();
    if (!caller)
        fatal("%s is not implemented", name);
    ENTER_VM(thread_env(caller));
    throw_new(thread, EXC_INTERNAL, "%s is not implemented", name);
}

/* Under the x86-64 convention one definition serves any parameters and any integer result. */
#define UNSUPPORTED(name)        \
    JNIEXPORT void *name(void) { \
        refuse(#name);           \
        return NULL;             \
    }

/* Called only when class data sharing is on. */
UNSUPPORTED(JVM_DumpClassListToFile)
UNSUPPORTED(JVM_DumpDynamicArchive)
UNSUPPORTED(JVM_LogLambdaFormInvoker)
UNSUPPORTED(JVM_LookupLambdaProxyClassFromArchive)
UNSUPPORTED(JVM_RegisterLambdaProxyClassForArchiving)

/* The library binds natives to these, which builtins serve instead. */
UNSUPPORTED(JVM_CreateThreadSnapshot)
UNSUPPORTED(JVM_CurrentCarrierThread)
UNSUPPORTED(JVM_EnsureMaterializedForStackWalk_func)
UNSUPPORTED(JVM_FindScopedValueBindings)
UNSUPPORTED(JVM_ScopedValueCache)
UNSUPPORTED(JVM_SetCurrentThread)
UNSUPPORTED(JVM_SetScopedValueCache)
UNSUPPORTED(JVM_TakeVirtualThreadListToUnblock)
UNSUPPORTED(JVM_VirtualThreadDisableSuspend)
UNSUPPORTED(JVM_VirtualThreadEnd)
UNSUPPORTED(JVM_VirtualThreadHideFrames)
UNSUPPORTED(JVM_VirtualThreadMount)
UNSUPPORTED(JVM_VirtualThreadPinnedEvent)
UNSUPPORTED(JVM_VirtualThreadStart)
UNSUPPORTED(JVM_VirtualThreadUnmount)
