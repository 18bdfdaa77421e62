/* For tests of the cache folder. The VM finds its folder once, so each "run" is a process of its own. */
#pragma once

#include "vm/support/cache_folder.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"

#include <fcntl.h>
#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

/* The test's working folder is new and empty, and the cache is "cache" in it. */
static int enter_scratch(void **state) {
    *state = mkdtemp(format_text("/tmp/lungo cache XXXXXX"));
    flags.code_cache_dir = "cache";
    return !*state || chdir(*state) != 0;
}

static int remove_scratch_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    return remove(path);
}

static int leave_scratch(void **state) {
    int result = nftw(*state, remove_scratch_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

/* True in a new process, where a failed assertion aborts. False in this one, once the other has passed. */
static bool begin_run(void) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        return setenv("CMOCKA_TEST_ABORT", "1", true) == 0;
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    return false;
}

/* Runs the statement that follows as a process. */
#define IN_A_RUN for (bool is_child = begin_run(); is_child; is_child = false, _exit(EXIT_SUCCESS))

static Digest numbered(uint32_t number) {
    Digester digester = digester_new();
    DIGESTER_ADD_VALUE(&digester, number);
    return digester_finish(&digester);
}

/* Valid until the next call. */
static const char *path_of(CacheFileKind kind, uint32_t number) {
    static char path[64];
    snprintf(path, sizeof path, "cache/%s", cache_file_name(kind, numbered(number)).text);
    return path;
}

static struct stat status_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status;
}
