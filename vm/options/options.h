/* The options that JNI_CreateJavaVM is given. They set flags, properties and assertion rules. */
#pragma once

#include "vm/support/basics.h"

#include <jni.h>

/* Reads JAVA_TOOL_OPTIONS, then the arguments, then _JAVA_OPTIONS; a later option wins.
 * Returns false after saying on standard error what is wrong. */
MUST_CHECK bool options_parse(const JavaVMInitArgs *arguments);

/* The options as the user gave them, less those that the launcher adds to describe the program. */
const char *const *options_given(size_t *count);

/* The same with spaces between them, released with free(). */
char *options_given_text(void);
