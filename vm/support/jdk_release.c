#include "vm/support/jdk_release.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int jdk_release = 17;

char *jdk_release_value(const char *home, const char *key) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/release", home);
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char *line = NULL, *value = NULL;
    size_t capacity = 0;
    while (!value && getline(&line, &capacity, file) > 0) {
        char *rest = line;
        if (strcmp(strsep(&rest, "="), key) == 0 && rest && *rest == '"')
            value = strndup(rest + 1, strcspn(rest + 1, "\"\n"));
    }
    free(line);
    fclose(file);
    return value;
}

char *jdk_release_read(const char *home) {
    char *version = jdk_release_value(home, "JAVA_VERSION");
    if (version)
        jdk_release = (int)strtol(version, NULL, 10);
    return version;
}
