#include "launcher/class_path.h"

#include "launcher/support.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

static int is_jar(const struct dirent *file) {
    const char *name = file->d_name;
    return (text_ends_with(name, ".jar") || text_ends_with(name, ".JAR")) && !strchr(name, ':');
}

static bool is_wildcard(const char *entry) {
    return (text_is(entry, "*") || text_ends_with(entry, "/*")) && access(entry, F_OK) != 0;
}

/* Returns whether the folder has any. */
static bool add_jars(char ***entries, const char *wildcard) {
    char *folder = strndup(wildcard, strlen(wildcard) - 1);
    struct dirent **files = NULL;
    int count = scandir(*folder ? folder : ".", &files, is_jar, alphasort);
    for (int i = 0; i < count; i++) {
        arrput(*entries, text_format("%s%s", folder, files[i]->d_name));
        free(files[i]);
    }
    free(files);
    free(folder);
    return count > 0;
}

char *class_path_expand(const char *path) {
    char **entries = NULL;
    char *copy = strdup(path);
    /* A wildcard that matches nothing stays: an empty entry would mean the current folder. */
    for (char *rest = copy, *entry; (entry = strsep(&rest, ":"));) {
        if (!is_wildcard(entry) || !add_jars(&entries, entry))
            arrput(entries, strdup(entry));
    }
    char *expanded = words_join((const char *const *)entries, ':');
    for (ptrdiff_t i = 0; i < arrlen(entries); i++)
        free(entries[i]);
    arrfree(entries);
    free(copy);
    return expanded;
}
