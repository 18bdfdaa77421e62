#include "vm/support/cgroup.h"

#include "vm/support/fatal.h"
#include "vm/support/kernel_files.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef long LimitReader(const char *folder);

static void read_in(const char *folder, const char *name, long *first, long *second) {
    char *path = format_text("%s/%s", folder, name);
    read_numbers(path, first, second);
    free(path);
}

static long read_memory_limit(const char *folder) {
    long limit = LONG_MAX;
    read_in(folder, "memory.max", &limit, NULL);
    read_in(folder, "memory.limit_in_bytes", &limit, NULL);
    return limit;
}

static long read_processor_limit(const char *folder) {
    long quota = 0, period = 0;
    read_in(folder, "cpu.max", &quota, &period);
    read_in(folder, "cpu.cfs_quota_us", &quota, NULL);
    read_in(folder, "cpu.cfs_period_us", &period, NULL);
    return quota > 0 && period > 0 ? (quota + period - 1) / period : LONG_MAX;
}

/* A container often sees its own group as the mount's root, so the folders below that may be missing. */
static long tightest_from(const char *root, const char *mount, char *group, LimitReader *read) {
    for (long limit = LONG_MAX;;) {
        char *folder = format_text("%s/sys/fs/cgroup/%s%s", root, mount, group);
        long own = read(folder);
        limit = MIN(limit, own);
        free(folder);
        char *slash = strrchr(group, '/');
        if (!slash)
            return limit;
        *slash = '\0';
    }
}

static bool lists_controller(const char *controllers, const char *controller) {
    char *pattern = format_text("?(*,)%s?(,*)", controller);
    bool is_listed = fnmatch(pattern, controllers, FNM_EXTMATCH) == 0;
    free(pattern);
    return is_listed;
}

/* Each line is "number:controllers:group". The one for v2 has no controllers. */
static long tightest(const char *root, const char *controller, LimitReader *read) {
    char *path = format_text("%s/proc/self/cgroup", root), *line = NULL;
    FILE *file = fopen(path, "re");
    long limit = LONG_MAX;
    for (size_t room = 0; file && getline(&line, &room, file) > 0;) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        if (rest && (!*controllers || lists_controller(controllers, controller))) {
            long found = tightest_from(root, controllers, strsep(&rest, "\n"), read);
            limit = MIN(limit, found);
        }
    }
    if (file)
        fclose(file);
    free(line);
    free(path);
    return limit;
}

long cgroup_memory_limit(const char *root) {
    return tightest(root, "memory", read_memory_limit);
}

long cgroup_processor_limit(const char *root) {
    return tightest(root, "cpu", read_processor_limit);
}
