/* JDK 17's incubating linker describes its calls in another way, which Lungo does not follow. */
#include "classlib-glue/builtin.h"
#include "vm/object/exception.h"

#define ABI "jdk/internal/foreign/abi/"

BUILTIN(ABI "ProgrammableInvoker", "generateAdapter", "(L" ABI "ABIDescriptor;L" ABI "BufferLayout;)J",
        refuse) {
    throw_new(
        thread, EXC_UNSUPPORTED_OPERATION,
        "Lungo does not support jdk.incubator.foreign.CLinker; use java.lang.foreign on JDK 21 or later");
    return VOID_VALUE;
}
BUILTIN_ROW(ABI "ProgrammableUpcallHandler", "supportsOptimizedUpcalls", "()Z", refuse);
BUILTIN_ROW(ABI "ProgrammableUpcallHandler", "allocateUpcallStub",
            "(Ljava/lang/invoke/MethodHandle;L" ABI "ABIDescriptor;L" ABI "BufferLayout;)J", refuse);
