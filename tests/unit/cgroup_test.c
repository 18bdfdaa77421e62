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

static void without_groups_there_is_no_limit(void **state) {
    assert_int_equal(cgroup_memory_limit(*state), LONG_MAX);
    assert_int_equal(cgroup_processor_limit(*state), LONG_MAX);
}

static void v2_takes_the_tightest_of_the_groups_above(void **state) {
    write_file(*state, "proc/self/cgroup", "0::/system.slice/shop.service\n");
    write_file(*state, "sys/fs/cgroup/system.slice/memory.max", "1000000\n");
    write_file(*state, "sys/fs/cgroup/system.slice/cpu.max", "max 100000\n");
    write_file(*state, "sys/fs/cgroup/system.slice/shop.service/memory.max", "max\n");
    write_file(*state, "sys/fs/cgroup/system.slice/shop.service/cpu.max", "250000 100000\n");
    assert_int_equal(cgroup_memory_limit(*state), 1000000);
    assert_int_equal(cgroup_processor_limit(*state), 3);
}

static void v1_in_a_container_has_its_group_at_the_root(void **state) {
    write_file(*state, "proc/self/cgroup",
               "5:cpuset:/docker/1\n4:memory:/docker/1\n2:cpu,cpuacct:/docker/1\n0::/\n");
    write_file(*state, "sys/fs/cgroup/memory/memory.limit_in_bytes", "2000000\n");
    write_file(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    write_file(*state, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    assert_int_equal(cgroup_memory_limit(*state), 2000000);
    assert_int_equal(cgroup_processor_limit(*state), 1);
}

#define IN_NEW_ROOT(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_NEW_ROOT(without_groups_there_is_no_limit),
        IN_NEW_ROOT(v2_takes_the_tightest_of_the_groups_above),
        IN_NEW_ROOT(v1_in_a_container_has_its_group_at_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
