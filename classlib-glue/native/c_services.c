/* Plain C services that the JDK's libraries expect of the VM. They run in the safe state, on any thread. */
#include "vm/support/fatal.h"

#include <jni.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* Unlike vsnprintf, gives -1 for output that was cut short. */
JNIEXPORT int jio_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments) {
    if ((intptr_t)size <= 0)
        return -1;
    int length = vsnprintf(buffer, size, format, arguments);
    return length >= 0 && (size_t)length < size ? length : -1;
}

JNIEXPORT int jio_snprintf(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = jio_vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

JNIEXPORT int jio_vfprintf(FILE *file, const char *format, va_list arguments) {
    return vfprintf(file, format, arguments);
}

JNIEXPORT int jio_fprintf(FILE *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vfprintf(file, format, arguments);
    va_end(arguments);
    return length;
}

JNIEXPORT void *JVM_RawMonitorCreate(void) {
    pthread_mutex_t *mutex = checked_calloc(1, sizeof *mutex);
    *mutex = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    return mutex;
}

JNIEXPORT void JVM_RawMonitorDestroy(void *mutex) {
    pthread_mutex_destroy(mutex);
    free(mutex);
}

JNIEXPORT jint JVM_RawMonitorEnter(void *mutex) {
    return pthread_mutex_lock(mutex);
}

JNIEXPORT void JVM_RawMonitorExit(void *mutex) {
    pthread_mutex_unlock(mutex);
}

/* Java's paths are already Linux's. */
JNIEXPORT char *JVM_NativePath(char *path) {
    return path;
}
