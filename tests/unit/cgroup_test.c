/* Container limits, read from trees that look like /proc and /sys. */
#include "vm/support/cgroup.h"
#include "vm/support/fatal.h"

#include <ftw.h>
#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <cmocka.h>

static int make_root(void **state) {
    *state = mkdtemp(format_text("/tmp/lungo-cgroup-XXXXXX"));
    return *state == NULL;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    return remove(path);
}

static int remove_root(void **state) {
    int result = nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

static void write_file(const char *root, const char *name, const char *text) {
    char *path = format_text("%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
    free(path);
}

static void expect_limits(const char *root, long memory, long processors) {
    CgroupLimits limits = cgroup_limits_read(root);
    assert_int_equal(limits.memory, memory);
    assert_int_equal(limits.processors, processors);
}

static const char v2_mounts[] = "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
                                "35 24 0:30 / /sys/fs/cgroup rw shared:9 - cgroup2 cgroup2 rw,nsdelegate\n";

/* As a container without a cgroup namespace has them. */
static const char v1_mounts[] =
    "40 39 0:31 /docker/1 /sys/fs/cgroup/cpuset ro master:11 - cgroup cgroup rw,cpuset\n"
    "41 39 0:32 /docker/1 /sys/fs/cgroup/memory ro master:12 - cgroup cgroup rw,memory\n"
    "42 39 0:33 /docker/1 /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpuacct,cpu\n";

static void without_groups_there_is_no_limit(void **state) {
    expect_limits(*state, LONG_MAX, LONG_MAX);
}

static void v2_takes_the_tightest_of_the_groups_above(void **state) {
    write_file(*state, "proc/self/mountinfo", v2_mounts);
    write_file(*state, "proc/self/cgroup", "0::/system.slice/shop.service\n");
    write_file(*state, "sys/fs/cgroup/system.slice/memory.max", "1000000\n");
    write_file(*state, "sys/fs/cgroup/system.slice/cpu.max", "max 100000\n");
    write_file(*state, "sys/fs/cgroup/system.slice/shop.service/memory.max", "max\n");
    write_file(*state, "sys/fs/cgroup/system.slice/shop.service/cpu.max", "250000 100000\n");
    expect_limits(*state, 1000000, 3);
}

static void v2_may_be_mounted_anywhere(void **state) {
    write_file(*state, "proc/self/mountinfo", "35 24 0:30 / /control\\040groups rw - cgroup2 none rw\n");
    write_file(*state, "proc/self/cgroup", "0::/\n");
    write_file(*state, "control groups/memory.max", "3000000\n");
    write_file(*state, "control groups/cpu.max", "200000 100000\n");
    expect_limits(*state, 3000000, 2);
}

static void v1_in_a_container_has_its_group_at_the_root(void **state) {
    write_file(*state, "proc/self/mountinfo", v1_mounts);
    write_file(*state, "proc/self/cgroup",
               "5:cpuset:/docker/1\n4:memory:/docker/1\n2:cpuacct,cpu:/docker/1\n0::/\n");
    write_file(*state, "sys/fs/cgroup/memory/memory.limit_in_bytes", "2000000\n");
    write_file(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    write_file(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    expect_limits(*state, 2000000, 1);
}

static void v1_finds_a_group_within_the_container(void **state) {
    write_file(*state, "proc/self/mountinfo", v1_mounts);
    write_file(*state, "proc/self/cgroup", "4:memory:/docker/1/job:a\n");
    write_file(*state, "sys/fs/cgroup/memory/memory.limit_in_bytes", "2000000\n");
    write_file(*state, "sys/fs/cgroup/memory/job:a/memory.limit_in_bytes", "1500000\n");
    expect_limits(*state, 1500000, LONG_MAX);
}

static void v1_inherits_from_groups_out_of_sight(void **state) {
    write_file(*state, "proc/self/mountinfo", v1_mounts);
    write_file(*state, "proc/self/cgroup", "4:memory:/docker/1\n2:cpu,cpuacct:/docker/1\n");
    write_file(*state, "sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    write_file(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    write_file(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    expect_limits(*state, LONG_MAX, LONG_MAX);
    write_file(*state, "sys/fs/cgroup/memory/memory.stat", "cache 1\nhierarchical_memory_limit 4000000\n");
    expect_limits(*state, 4000000, LONG_MAX);
}

static void broken_lines_are_passed_over(void **state) {
    write_file(*state, "proc/self/mountinfo",
               " - cgroup\n1 2 - cgroup2 x\n1 2 3 - cgroup x\n35 24 0:30 / /g\\0 rw - cgroup2 none rw\n");
    write_file(*state, "proc/self/cgroup", "nonsense\n:\n0::/../../elsewhere\n");
    write_file(*state, "g\\0/memory.max", "5000000\n");
    write_file(*state, "g\\0/cpu.max", "100000 0\n");
    expect_limits(*state, 5000000, LONG_MAX);
}

#define IN_NEW_ROOT(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_NEW_ROOT(without_groups_there_is_no_limit),
        IN_NEW_ROOT(v2_takes_the_tightest_of_the_groups_above),
        IN_NEW_ROOT(v2_may_be_mounted_anywhere),
        IN_NEW_ROOT(v1_in_a_container_has_its_group_at_the_root),
        IN_NEW_ROOT(v1_finds_a_group_within_the_container),
        IN_NEW_ROOT(v1_inherits_from_groups_out_of_sight),
        IN_NEW_ROOT(broken_lines_are_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
