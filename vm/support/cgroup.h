/* The limits of the container, under cgroup v1 or v2: the tightest of the process's group and those above it.
 */
#pragma once

/* `root` goes before each path; it is "" but in tests. Both give LONG_MAX if there is no limit. */
long cgroup_memory_limit(const char *root);
long cgroup_processor_limit(const char *root);
