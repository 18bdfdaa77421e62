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
UNSUPPORTED(JVM_DefineArchivedModules)
UNSUPPORTED(JVM_DumpClassListToFile)
UNSUPPORTED(JVM_DumpDynamicArchive)
UNSUPPORTED(JVM_LogLambdaFormInvoker)
UNSUPPORTED(JVM_LookupLambdaProxyClassFromArchive)
UNSUPPORTED(JVM_RegisterLambdaProxyClassForArchiving)

/* Called only by libverify. */
UNSUPPORTED(JVM_GetCPClassNameUTF)
UNSUPPORTED(JVM_GetCPFieldClassNameUTF)
UNSUPPORTED(JVM_GetCPFieldModifiers)
UNSUPPORTED(JVM_GetCPFieldSignatureUTF)
UNSUPPORTED(JVM_GetCPMethodClassNameUTF)
UNSUPPORTED(JVM_GetCPMethodModifiers)
UNSUPPORTED(JVM_GetCPMethodNameUTF)
UNSUPPORTED(JVM_GetCPMethodSignatureUTF)
UNSUPPORTED(JVM_GetClassCPEntriesCount)
UNSUPPORTED(JVM_GetClassCPTypes)
UNSUPPORTED(JVM_GetClassFieldsCount)
UNSUPPORTED(JVM_GetClassMethodsCount)
UNSUPPORTED(JVM_GetClassNameUTF)
UNSUPPORTED(JVM_GetFieldIxModifiers)
UNSUPPORTED(JVM_GetMethodIxArgsSize)
UNSUPPORTED(JVM_GetMethodIxByteCode)
UNSUPPORTED(JVM_GetMethodIxByteCodeLength)
UNSUPPORTED(JVM_GetMethodIxExceptionIndexes)
UNSUPPORTED(JVM_GetMethodIxExceptionTableEntry)
UNSUPPORTED(JVM_GetMethodIxExceptionTableLength)
UNSUPPORTED(JVM_GetMethodIxExceptionsCount)
UNSUPPORTED(JVM_GetMethodIxLocalsCount)
UNSUPPORTED(JVM_GetMethodIxMaxStack)
UNSUPPORTED(JVM_GetMethodIxModifiers)
UNSUPPORTED(JVM_GetMethodIxNameUTF)
UNSUPPORTED(JVM_GetMethodIxSignatureUTF)
UNSUPPORTED(JVM_IsConstructorIx)
UNSUPPORTED(JVM_IsVMGeneratedMethodIx)
UNSUPPORTED(JVM_ReleaseUTF)
