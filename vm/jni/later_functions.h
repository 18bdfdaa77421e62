/* What JDK 21 and 25 add to JNI. The build reads the jni.h of 17, which lacks it. */
#pragma once

#include "vm/jni/functions.h"

enum {
    JNI_VERSION_OF_19 = 0x00130000,
    JNI_VERSION_OF_20 = 0x00140000,
    JNI_VERSION_OF_21 = 0x00150000,
    JNI_VERSION_OF_24 = 0x00180000,
};

/* Every JniTable is the start of one of these. */
typedef struct LaterJniTable {
    JniTable of_17;
    jboolean (*IsVirtualThread)(JNIEnv *env, jobject object);
    jlong (*GetStringUTFLengthAsLong)(JNIEnv *env, jstring string);
} LaterJniTable;

static inline LaterJniTable *later_functions(const JniTable *table) {
    return (LaterJniTable *)table;
}
