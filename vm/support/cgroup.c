/* /proc/self/cgroup names the process's group in each hierarchy, and /proc/self/mountinfo says where, and
 * from which group down, each hierarchy can be seen. */
#include "vm/support/cgroup.h"

#include "vm/options/option_text.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/support/kernel_files.h"
#include "vm/support/log/log.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Version 1 says "no limit" with a number just below LONG_MAX. */
#define LARGEST_MEMORY_LIMIT (LONG_MAX / 2)

typedef struct Mount {
    const char *top_group, *folder;
    const char *controller; /* "memory" or "cpu" under version 1, and "" under version 2. */
} Mount;

static void read_in(const char *folder, const char *name, long *first, long *second) {
    char *path = format_text("%s/%s", folder, name);
    read_numbers(path, first, second);
    free(path);
}

static char *text_in(const char *folder, const char *name) {
    char *path = format_text("%s/%s", folder, name);
    char *text = file_read_text(path);
    free(path);
    return text;
}

static void tighten_memory(CgroupLimits *limits, long bytes) {
    if (bytes > 0 && bytes <= LARGEST_MEMORY_LIMIT)
        limits->memory = MIN(limits->memory, bytes);
}

static void read_group(CgroupLimits *limits, const char *folder, const char *controller) {
    long bytes = 0, quota = 0, period = 0;
    if (text_is(controller, "memory")) {
        read_in(folder, "memory.limit_in_bytes", &bytes, NULL);
    } else if (text_is(controller, "cpu")) {
        read_in(folder, "cpu.cfs_quota_us", &quota, NULL);
        read_in(folder, "cpu.cfs_period_us", &period, NULL);
    } else {
        read_in(folder, "memory.max", &bytes, NULL);
        read_in(folder, "cpu.max", &quota, &period);
    }
    tighten_memory(limits, bytes);
    if (quota > 0 && period > 0)
        limits->processors = MIN(limits->processors, (quota - 1) / period + 1);
}

/* Version 1 tells of the groups that a container cannot see. */
static void read_inherited_memory(CgroupLimits *limits, const char *folder) {
    static const char key[] = "hierarchical_memory_limit ";
    char *figures = text_in(folder, "memory.stat");
    const char *line = figures ? strstr(figures, key) : NULL;
    if (line)
        tighten_memory(limits, strtol(line + strlen(key), NULL, 10));
    free(figures);
}

/* The part of the group's path that lies below the mount's top. A group that is elsewhere gets the top's
 * limits. */
static const char *path_below(const char *group, const char *top_group) {
    const char *rest = text_is(top_group, "/") ? group : text_after(group, top_group);
    return rest && rest[0] == '/' && rest[1] && !text_after(rest, "/..") ? rest : "";
}

static void read_hierarchy(CgroupLimits *limits, const char *root, Mount mount, const char *group) {
    const char *below = path_below(group, mount.top_group);
    char *folder = format_text("%s%s%s", root, mount.folder, below);
    char *below_top = folder + strlen(folder) - strlen(below);
    read_group(limits, folder, mount.controller);
    for (char *slash; (slash = strrchr(below_top, '/'));) {
        *slash = '\0';
        read_group(limits, folder, mount.controller);
    }
    if (text_is(mount.controller, "memory") && !text_is(mount.top_group, "/"))
        read_inherited_memory(limits, folder);
    free(folder);
}

/* Each line is "number:controllers:group". The result is released with free(), and may be NULL. */
static char *group_in(const char *groups, const char *controller) {
    char *copy = strdup(groups), *rest = copy, *found = NULL;
    for (char *line; !found && (line = strsep(&rest, "\n"));) {
        strsep(&line, ":");
        const char *controllers = strsep(&line, ":");
        if (line && text_lists(controllers, ',', controller))
            found = strdup(line);
    }
    free(copy);
    return found;
}

/* The kernel writes a space or a backslash in a path as a backslash and three octal digits. */
static const char *unescaped(char *path) {
    char *to = path;
    for (const char *from = path; *from; to++) {
        bool is_escape = from[0] == '\\' && strspn(from + 1, "01234567") >= 3;
        *to = is_escape ? (char)((from[1] - '0') << 6 | (from[2] - '0') << 3 | (from[3] - '0')) : *from;
        from += is_escape ? 4 : 1;
    }
    *to = '\0';
    return path;
}

/* A line is "id parent device top folder options... - type source controllers". */
static void read_mount(CgroupLimits *limits, const char *root, char *line, const char *groups) {
    enum { TOP_GROUP = 3, FOLDER, WORD_COUNT };
    const char *type = strstr(line, " - cgroup");
    if (!type)
        return;
    const char *listed = text_after(type, " - cgroup2 ") ? "" : strrchr(type, ' ') + 1;
    char *words[WORD_COUNT];
    for (int i = 0; i < WORD_COUNT; i++)
        words[i] = strsep(&line, " ");
    if (!line)
        return;
    Mount mount = {unescaped(words[TOP_GROUP]), unescaped(words[FOLDER])};
    static const char *const controllers[] = {"", "memory", "cpu"};
    for (size_t i = 0; i < COUNT_OF(controllers); i++) {
        mount.controller = controllers[i];
        char *group = text_lists(listed, ',', mount.controller) ? group_in(groups, mount.controller) : NULL;
        if (group)
            read_hierarchy(limits, root, mount, group);
        free(group);
    }
}

CgroupLimits cgroup_limits_read(const char *root) {
    CgroupLimits limits = {LONG_MAX, LONG_MAX};
    char *groups = text_in(root, "proc/self/cgroup"), *mounts = text_in(root, "proc/self/mountinfo");
    char *rest = groups ? mounts : NULL;
    for (char *line; (line = strsep(&rest, "\n"));)
        read_mount(&limits, root, line, groups);
    free(groups);
    free(mounts);
    return limits;
}

static CgroupLimits own_limits = {LONG_MAX, LONG_MAX};

static void log_limit(const char *name, long limit) {
    if (limit == LONG_MAX)
        log_info(TOPIC_CONTAINER, "%s Limit is: Unlimited", name);
    else
        log_info(TOPIC_CONTAINER, "%s Limit is: %ld", name, limit);
}

static void read_own_limits(void) {
    if (!flags.use_container_support) {
        log_info(TOPIC_CONTAINER, "Container Support not enabled");
        return;
    }
    own_limits = cgroup_limits_read("");
    log_limit("Memory", own_limits.memory);
    log_limit("Processor", own_limits.processors);
}

CgroupLimits cgroup_limits(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_own_limits);
    return own_limits;
}
