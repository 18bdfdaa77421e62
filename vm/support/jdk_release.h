/* The `release` file of a JDK, or of a home that links to it. The launcher has its own copy of this code. */
#pragma once

/* The value in the line KEY="value", released with free(). NULL if there is no such file or line. */
char *jdk_release_value(const char *home, const char *key);

/* Of the class library that runs: 17, 21 or 25. Set before any option is read. */
extern int jdk_release;

/* Sets jdk_release, and returns the whole version, to be freed. NULL if it cannot be read. */
char *jdk_release_read(const char *home);

static inline int newest_class_file_version(void) {
    enum { VERSION_OF_RELEASE_0 = 44 };
    return VERSION_OF_RELEASE_0 + jdk_release;
}
