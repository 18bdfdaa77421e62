/* The JDK that the home's links lead to. It is looked at on every start, since its package may have been
 * updated, replaced or removed since Lungo was installed. */
#pragma once

#define JDK_FEATURE_VERSION "17"

/* The folder of the JDK's native libraries, released with free(). If the JDK is missing or of another feature
 * version, the process ends with a one-line reason. */
char *jdk_find_libraries(const char *home);
