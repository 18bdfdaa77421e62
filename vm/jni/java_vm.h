/* What JNI's function table shares with the invocation API. */
#pragma once

#include "vm/support/basics.h"

#include <jni.h>

/* What GetJavaVM gives. JNI_CreateJavaVM sets it before any native code runs. */
extern JavaVM *java_vm;

bool jni_version_is_supported(jint version);
