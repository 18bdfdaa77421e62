/* The JDK that the home's links lead to. It is looked at on every start, since its package may have been
 * updated, replaced or removed since Lungo was installed. */
#pragma once

/* The folder of the JDK's native libraries, released with free(). It also chooses the release. If the JDK is
 * missing or of none that is known, the process ends with a one-line reason. */
char *jdk_find_libraries(const char *home);
