/* Checks for the JNI test libraries. A failed one ends the process, so nothing can hide it. */
#pragma once

#include <jni.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* JNI(FindClass, "java/lang/Object") calls through the `env` that is in scope. */
#define JNI(function, ...) (*env)->function(env __VA_OPT__(,) __VA_ARGS__)

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)

/* Clears the pending exception, whose toString() must start with `text`. */
#define EXPECT_THROWN(text) expect_thrown(env, text, __FILE__, __LINE__)

static inline void expect(bool holds, const char *what, const char *file, int line) {
    if (holds)
        return;
    fprintf(stderr, "CHECK FAILED: %s:%d: %s\n", file, line, what);
    _exit(1);
}

static inline void expect_thrown(JNIEnv *env, const char *text, const char *file, int line) {
    jthrowable thrown = JNI(ExceptionOccurred);
    expect(thrown, "no exception is pending", file, line);
    JNI(ExceptionClear);
    jmethodID to_string = JNI(GetMethodID, JNI(GetObjectClass, thrown), "toString", "()Ljava/lang/String;");
    jstring string = JNI(CallObjectMethod, thrown, to_string);
    const char *actual = JNI(GetStringUTFChars, string, NULL);
    expect(strncmp(actual, text, strlen(text)) == 0, actual, file, line);
    JNI(ReleaseStringUTFChars, string, actual);
}

/* The name in JNI's functions, the C type, the descriptor, the member of jvalue, and a value that needs
 * the type's whole width. */
#define PRIMITIVES(X)                       \
    X(Boolean, jboolean, "Z", z, JNI_TRUE)  \
    X(Byte, jbyte, "B", b, -100)            \
    X(Char, jchar, "C", c, 0xfedc)          \
    X(Short, jshort, "S", s, -30000)        \
    X(Int, jint, "I", i, -2000000000)       \
    X(Long, jlong, "J", j, -5000000000000L) \
    X(Float, jfloat, "F", f, -1.5f)         \
    X(Double, jdouble, "D", d, 1e300)
