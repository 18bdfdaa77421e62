/* Calling a program's main method. From JDK 21 on it may be an instance's, and may take no arguments. */
#pragma once

#include <jni.h>

/* For the class that LauncherHelper has just checked. A failure leaves an exception pending. */
void main_method_call(JNIEnv *env, jclass helper, jclass class, jobjectArray arguments);
