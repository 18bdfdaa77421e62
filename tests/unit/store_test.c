/* What the store keeps from run to run. A record here is a text, and its key a number. */
#include "compiler/cache/store_merge.h"
#include "tests/unit/scratch_cache.h"

enum { PROGRAM = 7 };

bool store_is_wanted(void) {
    return true;
}

bool store_identify(StoreIdentity *identity) {
    *identity = (StoreIdentity){.file = numbered(PROGRAM), .program = "Program"};
    return true;
}

static const char *code_path(void) {
    return path_of(CACHE_FILE_CODE, PROGRAM);
}

static void add(uint32_t key, const char *text) {
    store_add(numbered(key), RECORD_CODE, "label", text, strlen(text) + 1);
}

static StoredRecord *version_of(uint32_t key, size_t version) {
    StoredRecord *found[MAX_CODE_VERSIONS];
    assert_true(store_open());
    return version < store_find(numbered(key), found) ? found[version] : NULL;
}

/* The key's sound records, joined. */
static const char *texts_of(uint32_t key) {
    StoredRecord *found[MAX_CODE_VERSIONS];
    assert_true(store_open());
    const char *texts = "";
    for (size_t i = 0, count = store_find(numbered(key), found); i < count; i++) {
        size_t size;
        const char *text = store_read(found[i], &size);
        assert_true(!text || size == strlen(text) + 1);
        texts = format_text("%s%s", texts, text ?: "");
    }
    return texts;
}

static void run_adding(uint32_t key, const char *text) {
    IN_A_RUN {
        add(key, text);
        store_save();
    }
}

static void expect_texts(uint32_t key, const char *texts) {
    IN_A_RUN {
        assert_string_equal(texts_of(key), texts);
    }
}

static void keeps_records_for_later_runs(void **state) {
    enum { COUNT = 2000 };
    for (uint32_t half = 0; half < 2; half++) {
        IN_A_RUN {
            for (uint32_t key = half; key < COUNT; key += 2)
                add(key, format_text("%*u", (int)key % 97, key));
            assert_string_equal(texts_of(half), "");
            store_save();
        }
    }
    IN_A_RUN {
        for (uint32_t key = 0; key < COUNT; key++)
            assert_string_equal(texts_of(key), format_text("%*u", (int)key % 97, key));
        assert_string_equal(texts_of(COUNT), "");
    }
}

static void drops_unused_versions_first_and_then_old_ones(void **state) {
    IN_A_RUN {
        for (const char *const *text = (const char *[]){"a", "b", "c", "c", "d", NULL}; *text; text++)
            add(1, *text);
        store_save();
    }
    expect_texts(1, "dcb");
    IN_A_RUN {
        store_mark_used(version_of(1, 2));
        add(1, "e");
        store_save();
    }
    expect_texts(1, "edb");
}

static void keeps_the_last_profile(void **state) {
    for (const char *const *text = (const char *[]){"a", "b", NULL}; *text; text++) {
        IN_A_RUN {
            store_add(numbered(1), RECORD_PROFILE, "", *text, 2);
            store_save();
        }
    }
    expect_texts(1, "b");
}

static void copies_nothing_for_hits_and_stale_records(void **state) {
    IN_A_RUN {
        assert_true(store_open());
        store_save();
        assert_int_equal(access("cache", F_OK), -1);
    }
    run_adding(1, "a");
    run_adding(2, "b");
    ino_t file = status_of(code_path()).st_ino;
    IN_A_RUN {
        store_mark_used(version_of(1, 0));
        store_mark_stale(version_of(2, 0));
        assert_null(version_of(2, 0));
        store_save();
    }
    assert_int_equal(status_of(code_path()).st_ino, file);
    expect_texts(1, "a");
    expect_texts(2, "");
}

static void keeps_a_record_that_replaces_its_stale_twin(void **state) {
    run_adding(1, "a");
    IN_A_RUN {
        store_mark_stale(version_of(1, 0));
        add(1, "a");
        store_save();
        add(2, "b");
        store_save();
    }
    expect_texts(1, "a");
}

static void merges_with_what_another_process_saved(void **state) {
    run_adding(1, "a");
    run_adding(2, "b");
    int go[2];
    assert_int_equal(pipe(go), 0);
    IN_A_RUN {
        if (fork() == 0) {
            assert_int_equal(read(go[0], &(char){0}, 1), 1);
            add(3, "c");
            store_save();
            _exit(EXIT_SUCCESS);
        }
        StoredRecord *stale = version_of(2, 0);
        assert_int_equal(write(go[1], "", 1), 1);
        wait(NULL);
        assert_string_equal(texts_of(1), "a");
        store_mark_stale(stale);
        add(4, "d");
        store_save();
    }
    const char *expected[] = {"", "a", "", "c", "d"};
    for (uint32_t key = 0; key < COUNT_OF(expected); key++)
        expect_texts(key, expected[key]);
}

static void ages_out_what_is_not_used(void **state) {
    run_adding(1, "used");
    run_adding(2, "idle");
    for (uint32_t run = 1; run <= MAX_IDLE_RUNS; run++) {
        IN_A_RUN {
            assert_non_null(version_of(2, 0));
            store_mark_used(version_of(1, 0));
            add(100 + run, "new");
            store_save();
        }
    }
    expect_texts(1, "used");
    expect_texts(2, "");
}

static void bounds_the_file(void **state) {
    enum { FILE_LIMIT = 4000 };
    char *large = format_text("%1000s", "");
    for (uint32_t key = 1; key <= 6; key++) {
        IN_A_RUN {
            flags.code_cache_dir_size = 4 * (size_t)FILE_LIMIT;
            if (key > 1)
                store_mark_used(version_of(1, 0));
            add(key, large);
            add(100, format_text("%*s", FILE_LIMIT, "too large"));
            store_save();
        }
        assert_in_range(status_of(code_path()).st_size, 1, FILE_LIMIT);
    }
    for (uint32_t key = 1; key <= 6; key++)
        expect_texts(key, key == 1 || key >= 5 ? large : "");
}

static void saves_early_only_when_due(void **state) {
    IN_A_RUN {
        time_t start = time(NULL);
        add(1, "a");
        store_save_if_due();
        assert_true(access("cache", F_OK) != 0 || time(NULL) - start >= 2);
    }
}

static void flip_byte(const char *path, off_t offset) {
    int file = open(path, O_RDWR);
    uint8_t byte;
    assert_int_equal(pread(file, &byte, 1, offset), 1);
    byte ^= 1 << offset % 8;
    assert_int_equal(pwrite(file, &byte, 1, offset), 1);
    close(file);
}

/* With any one byte flipped, some record is not given out. */
static void notices_every_flipped_byte(void **state) {
    run_adding(1, "a");
    run_adding(2, "b");
    off_t size = status_of(code_path()).st_size;
    for (off_t offset = 0; offset <= size; offset++) {
        if (offset < size)
            flip_byte(code_path(), offset);
        StoreFile file = store_file_open(open(code_path(), O_RDONLY), size, numbered(PROGRAM));
        int sound = 0;
        for (uint32_t i = 0; i < file.header.count; i++)
            sound += store_file_read(&file, &file.entries[i]) != NULL;
        assert_int_equal(sound == 2, offset == size);
        store_file_close(&file);
        if (offset < size)
            flip_byte(code_path(), offset);
    }
}

static void rebuilds_what_is_damaged_cut_or_foreign(void **state) {
    run_adding(1, "a");
    flip_byte(path_of(CACHE_FILE_USAGE, PROGRAM), sizeof(StoreUsage));
    expect_texts(1, "a");
    flip_byte(code_path(), status_of(code_path()).st_size - 1);
    expect_texts(1, "");
    run_adding(1, "a");
    expect_texts(1, "a");

    off_t size = status_of(code_path()).st_size;
    assert_null(store_file_open(open(code_path(), O_RDONLY), size, numbered(PROGRAM + 1)).entries);
    assert_int_equal(truncate(code_path(), size - 1), 0);
    expect_texts(1, "");
    run_adding(1, "b");
    expect_texts(1, "b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(keeps_records_for_later_runs),
        SCRATCH_TEST(drops_unused_versions_first_and_then_old_ones),
        SCRATCH_TEST(keeps_the_last_profile),
        SCRATCH_TEST(copies_nothing_for_hits_and_stale_records),
        SCRATCH_TEST(keeps_a_record_that_replaces_its_stale_twin),
        SCRATCH_TEST(merges_with_what_another_process_saved),
        SCRATCH_TEST(ages_out_what_is_not_used),
        SCRATCH_TEST(bounds_the_file),
        SCRATCH_TEST(saves_early_only_when_due),
        SCRATCH_TEST(notices_every_flipped_byte),
        SCRATCH_TEST(rebuilds_what_is_damaged_cut_or_foreign),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
