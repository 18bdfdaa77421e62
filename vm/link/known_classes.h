/* The classes that the VM itself names. The core ones are loaded at boot, in this order. */
#pragma once

#include "vm/object/value.h"

typedef struct Class Class;
typedef struct Thread Thread;

#define CORE_CLASSES(X)                     \
    X(OBJECT, "java/lang/Object")           \
    X(CLASS, "java/lang/Class")             \
    X(STRING, "java/lang/String")           \
    X(CLONEABLE, "java/lang/Cloneable")     \
    X(SERIALIZABLE, "java/io/Serializable") \
    X(CLASS_LOADER, "java/lang/ClassLoader") \
    X(THREAD, "java/lang/Thread")           \
    X(THROWABLE, "java/lang/Throwable")

#define EXCEPTION_CLASSES(X)                                                      \
    X(ABSTRACT_METHOD, "java/lang/AbstractMethodError")                           \
    X(ARITHMETIC, "java/lang/ArithmeticException")                                \
    X(ARRAY_INDEX, "java/lang/ArrayIndexOutOfBoundsException")                    \
    X(ARRAY_STORE, "java/lang/ArrayStoreException")                               \
    X(BOOTSTRAP_METHOD, "java/lang/BootstrapMethodError")                         \
    X(CLASS_CAST, "java/lang/ClassCastException")                                 \
    X(CLASS_CIRCULARITY, "java/lang/ClassCircularityError")                       \
    X(CLASS_FORMAT, "java/lang/ClassFormatError")                                 \
    X(CLASS_NOT_FOUND, "java/lang/ClassNotFoundException")                        \
    X(CLONE_NOT_SUPPORTED, "java/lang/CloneNotSupportedException")                \
    X(ERROR, "java/lang/Error")                                                   \
    X(ILLEGAL_ACCESS, "java/lang/IllegalAccessError")                             \
    X(ILLEGAL_ACCESS_EXCEPTION, "java/lang/IllegalAccessException")               \
    X(ILLEGAL_ARGUMENT, "java/lang/IllegalArgumentException")                     \
    X(ILLEGAL_MONITOR_STATE, "java/lang/IllegalMonitorStateException")            \
    X(ILLEGAL_STATE, "java/lang/IllegalStateException")                           \
    X(ILLEGAL_THREAD_STATE, "java/lang/IllegalThreadStateException")              \
    X(INCOMPATIBLE_CLASS_CHANGE, "java/lang/IncompatibleClassChangeError")        \
    X(INDEX, "java/lang/IndexOutOfBoundsException")                               \
    X(INITIALIZER, "java/lang/ExceptionInInitializerError")                       \
    X(INSTANTIATION_ERROR, "java/lang/InstantiationError")                        \
    X(INSTANTIATION, "java/lang/InstantiationException")                          \
    X(INTERNAL, "java/lang/InternalError")                                        \
    X(INTERRUPTED, "java/lang/InterruptedException")                              \
    X(INVOCATION_TARGET, "java/lang/reflect/InvocationTargetException")           \
    X(IO, "java/io/IOException")                                                  \
    X(LINKAGE, "java/lang/LinkageError")                                          \
    X(NEGATIVE_ARRAY_SIZE, "java/lang/NegativeArraySizeException")                \
    X(NO_CLASS_DEF, "java/lang/NoClassDefFoundError")                             \
    X(NO_SUCH_FIELD, "java/lang/NoSuchFieldError")                                \
    X(NO_SUCH_METHOD, "java/lang/NoSuchMethodError")                              \
    X(NULL_POINTER, "java/lang/NullPointerException")                             \
    X(OUT_OF_MEMORY, "java/lang/OutOfMemoryError")                                \
    X(RUNTIME, "java/lang/RuntimeException")                                      \
    X(SECURITY, "java/lang/SecurityException")                                    \
    X(STACK_OVERFLOW, "java/lang/StackOverflowError")                             \
    X(STRING_INDEX, "java/lang/StringIndexOutOfBoundsException")                  \
    X(UNSATISFIED_LINK, "java/lang/UnsatisfiedLinkError")                         \
    X(UNSUPPORTED_CLASS_VERSION, "java/lang/UnsupportedClassVersionError")        \
    X(UNSUPPORTED_OPERATION, "java/lang/UnsupportedOperationException")           \
    X(VERIFY, "java/lang/VerifyError")                                            \
    X(VIRTUAL_MACHINE, "java/lang/VirtualMachineError")

#define AS_CORE(id, name) KNOWN_##id,
#define AS_EXCEPTION(id, name) EXC_##id,
typedef enum KnownClass {
    CORE_CLASSES(AS_CORE) EXCEPTION_CLASSES(AS_EXCEPTION) KNOWN_CLASS_COUNT
} KnownClass;
#undef AS_CORE
#undef AS_EXCEPTION

/* Core classes are always here; an exception class is NULL until known_class has loaded it. */
extern Class *known_classes[KNOWN_CLASS_COUNT];
extern Class *primitive_classes[TYPE_COUNT];       /* TYPE_VOID to TYPE_DOUBLE */
extern Class *primitive_array_classes[TYPE_COUNT]; /* TYPE_BOOLEAN to TYPE_DOUBLE; Object[] for references */

/* Loads the core classes and makes the primitive ones, all with mirrors. Runs no Java code. */
void known_classes_initialize(Thread *thread);

/* Loads the class if need be. Returns NULL with an exception pending if that fails. */
Class *known_class(Thread *thread, KnownClass id);
