/* The limits of the container, under cgroup v1 or v2: the tightest of the process's group and those above it.
 * A cpuset is not among them, since it shows in the affinity mask. */
#pragma once

/* Each is LONG_MAX if there is no limit. */
typedef struct CgroupLimits {
    long memory, processors;
} CgroupLimits;

/* Read once. There are none under -XX:-UseContainerSupport. */
CgroupLimits cgroup_limits(void);

/* `root` goes before each path; it is "" but in tests. */
CgroupLimits cgroup_limits_read(const char *root);
