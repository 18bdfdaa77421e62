/* Where the cache folder is, whom it trusts, and what it evicts. */
#include "tests/unit/scratch_cache.h"
#include "vm/support/installation.h"

#include <sys/file.h>
#include <sys/resource.h>

enum { FILE_SIZE = 1000, OTHER_USER = 54321, SECONDS_PER_DAY = 86400 };

static CacheFileName name_of(uint32_t number) {
    return cache_file_name(CACHE_FILE_CODE, numbered(number));
}

static bool write_file(uint32_t number) {
    return cache_file_write(name_of(number), (char[FILE_SIZE]){0}, FILE_SIZE);
}

static bool can_read(uint32_t number) {
    size_t size;
    int file = cache_file_open(name_of(number), &size);
    return file >= 0 && size == FILE_SIZE && (fcntl(file, F_GETFD) & FD_CLOEXEC) && close(file) == 0;
}

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

static void make_old(const char *path, time_t days) {
    struct timespec then = {time(NULL) - days * SECONDS_PER_DAY};
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){then, then}, 0), 0);
}

static void expect_path(const char *flag, const char *cache_home, const char *home, const char *expected) {
    IN_A_RUN {
        flags.code_cache_dir = flag;
        cache_home ? setenv("XDG_CACHE_HOME", cache_home, true) : unsetenv("XDG_CACHE_HOME");
        home ? setenv("HOME", home, true) : unsetenv("HOME");
        assert_string_equal(cache_folder_path() ?: "(none)", expected);
    }
}

static void finds_the_folder(void **state) {
    expect_path("/a b", "/x", "/h", "/a b");
    expect_path("none", "/x", "/h", "(none)");
    expect_path("here", "/x", "/h", format_text("%s/here", getcwd(NULL, 0)));
    expect_path(NULL, "/x", "/h", "/x/lungo");
    expect_path(NULL, "relative", "/h", "/h/.cache/lungo");
    expect_path(NULL, "", "/h", "/h/.cache/lungo");
    expect_path(NULL, NULL, NULL, "(none)");
}

static void is_made_private_at_the_first_write(void **state) {
    IN_A_RUN {
        umask(0);
        assert_true(cache_folder_is_writable());
        assert_false(can_read(1));
        assert_false(exists("cache"));
        assert_true(write_file(1));
        assert_true(can_read(1));
    }
    assert_int_equal(status_of("cache").st_mode & ALLPERMS, 0700);
    assert_int_equal(status_of(path_of(CACHE_FILE_CODE, 1)).st_mode & ALLPERMS, 0600);
}

static void makes_no_home(void **state) {
    IN_A_RUN {
        flags.code_cache_dir = NULL;
        unsetenv("XDG_CACHE_HOME");
        setenv("HOME", format_text("%s/home", (char *)*state), true);
        assert_false(cache_folder_is_writable() || write_file(1) || exists("home"));
        mkdir("home", 0700);
        assert_true(write_file(1) && exists("home/.cache/lungo"));
    }
}

static void refuses_what_others_could_write(void **state) {
    IN_A_RUN {
        assert_true(write_file(1));
        chmod("cache", 0770);
        assert_false(can_read(1) || write_file(2) || cache_folder_is_writable());
        chmod("cache", 0755);
        assert_true(can_read(1));
        chmod(path_of(CACHE_FILE_CODE, 1), 0602);
        assert_false(can_read(1));
        mkfifo(path_of(CACHE_FILE_CODE, 2), 0600);
        assert_false(can_read(2));
        assert_true(write_file(1) && write_file(2) && can_read(1) && can_read(2));
    }
}

static void trusts_only_root_and_its_user(void **state) {
    if (chown(".", OTHER_USER, OTHER_USER) != 0)
        skip();
    IN_A_RUN {
        assert_false(write_file(1) || exists("cache"));
        assert_int_equal(chown(".", 0, 0) | chmod(".", 0755), 0);
        assert_true(write_file(1) && write_file(2));
        assert_int_equal(chown(path_of(CACHE_FILE_CODE, 2), OTHER_USER, 0), 0);
        assert_false(can_read(2));
        assert_int_equal(chown("cache", OTHER_USER, 0), 0);
        assert_false(can_read(1) || write_file(1));

        assert_int_equal(
            chown("cache", 0, 0) | chmod("cache", 0755) | chmod(path_of(CACHE_FILE_CODE, 1), 0644), 0);
        assert_int_equal(setuid(OTHER_USER), 0);
        assert_true(can_read(1));
        assert_false(cache_folder_is_writable() || write_file(3));
    }
}

static void evicts_the_least_recently_used(void **state) {
    IN_A_RUN {
        flags.code_cache_dir_size = 3 * (size_t)FILE_SIZE;
        for (uint32_t number = 1; number <= 3; number++) {
            assert_true(write_file(number));
            make_old(path_of(CACHE_FILE_CODE, number), 10 - number);
        }
        const char *stranger = "cache/0123456789abcdef0123456789abcdef.part";
        assert_int_equal(ftruncate(creat(stranger, 0600), 1 << 20), 0);
        make_old(stranger, 100);

        assert_true(can_read(1));
        assert_true(write_file(4));
        assert_true(can_read(1) && !can_read(2) && can_read(3) && can_read(4) && exists(stranger));
        flags.code_cache_dir_size = FILE_SIZE - 1;
        assert_false(write_file(5));
    }
}

static bool die_while_writing(FILE *out, void *context) {
    fputs("half", out);
    fflush(out);
    return raise(SIGKILL);
}

static bool write_another(FILE *out, void *context) {
    return write_file(2) && fprintf(out, "%*s", FILE_SIZE, "") > 0;
}

static void removes_only_abandoned_temporaries(void **state) {
    IN_A_RUN {
        assert_true(write_file(1));
        if (fork() == 0)
            cache_file_write_with(name_of(1), FILE_SIZE, die_while_writing, NULL);
        wait(NULL);
        assert_true(can_read(1));
        assert_int_equal(arrlen(cache_folder_list()), 2);

        assert_true(cache_file_write_with(name_of(3), FILE_SIZE, write_another, NULL));
        assert_true(can_read(1) && can_read(2) && can_read(3));
        assert_int_equal(arrlen(cache_folder_list()), 3);
    }
}

static bool meet_a_full_disk(FILE *out, void *context) {
    dup2(open("/dev/full", O_WRONLY), fileno(out));
    return fputs("lost", out) >= 0;
}

static void keeps_the_old_file_when_there_is_no_room(void **state) {
    IN_A_RUN {
        assert_true(write_file(1));
        assert_false(cache_file_write_with(name_of(1), FILE_SIZE, meet_a_full_disk, NULL));
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){FILE_SIZE - 1, FILE_SIZE - 1});
        assert_false(write_file(1));
        assert_true(can_read(1));
        assert_int_equal(arrlen(cache_folder_list()), 1);
    }
}

static void gives_up_on_a_held_lock(void **state) {
    IN_A_RUN {
        int lock = cache_folder_lock();
        assert_true(lock >= 0 && cache_folder_lock() < 0);
        close(lock);
        assert_true(cache_folder_lock() >= 0);
    }
}

static Digest installation_with(const char *home, const char *release, time_t modules_time) {
    mkdir(home, 0700);
    mkdir(format_text("%s/lib", home), 0700);
    dprintf(creat(format_text("%s/release", home), 0600), "%s", release);
    futimens(creat(format_text("%s/lib/modules", home), 0600), (struct timespec[]){{0}, {modules_time}});
    Digester digester = digester_new();
    assert_true(digester_add_installation(&digester, home));
    return digester_finish(&digester);
}

static void knows_a_copy_of_the_jdk_from_another(void **state) {
    Digest original = installation_with("original", "17.0.1", 1);
    assert_true(digests_are_equal(original, installation_with("copy", "17.0.1", 1)));
    assert_false(digests_are_equal(original, installation_with("updated", "17.0.2", 1)));
    assert_false(digests_are_equal(original, installation_with("rebuilt", "17.0.1", 2)));
    Digester digester = digester_new();
    assert_false(digester_add_installation(&digester, "absent"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(finds_the_folder),
        SCRATCH_TEST(is_made_private_at_the_first_write),
        SCRATCH_TEST(makes_no_home),
        SCRATCH_TEST(refuses_what_others_could_write),
        SCRATCH_TEST(trusts_only_root_and_its_user),
        SCRATCH_TEST(evicts_the_least_recently_used),
        SCRATCH_TEST(removes_only_abandoned_temporaries),
        SCRATCH_TEST(keeps_the_old_file_when_there_is_no_room),
        SCRATCH_TEST(gives_up_on_a_held_lock),
        SCRATCH_TEST(knows_a_copy_of_the_jdk_from_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
