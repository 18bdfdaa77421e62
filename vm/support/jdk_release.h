/* The `release` file of a JDK, or of a home that links to it. The launcher has its own copy of this code. */
#pragma once

/* The value in the line KEY="value", released with free(). NULL if there is no such file or line. */
char *jdk_release_value(const char *home, const char *key);
