/* Each operation opens the folder, checks the descriptor, and names files relative to it, so nothing can be
 * swapped in after a check. A file's time of modification is its last use. */
#include "vm/support/cache_folder.h"

#include "vm/support/containers.h"
#include "vm/support/flags.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <nettle/base16.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    HEX_DIGITS = BASE16_ENCODE_LENGTH(sizeof(Digest)),
    SECONDS_BETWEEN_TOUCHES = 3600,
    LOCK_TRIES = 100,
    MICROSECONDS_BETWEEN_TRIES = 2000,
    LEVELS_UNDER_HOME = 2, /* .cache/lungo. A home that does not exist is not made. */
};

static const char *const EXTENSIONS[] = {
    [CACHE_FILE_BOOT] = ".lungo-boot",
    [CACHE_FILE_CODE] = ".lungo-code",
    [CACHE_FILE_USAGE] = ".lungo-usage",
    [CACHE_FILE_TEMPORARY] = ".lungo-part",
};

CacheFileName cache_file_name(CacheFileKind kind, Digest digest) {
    CacheFileName name = {kind};
    base16_encode_update(name.text, sizeof digest.bytes, digest.bytes);
    memcpy(name.text + HEX_DIGITS, EXTENSIONS[kind], strlen(EXTENSIONS[kind]));
    return name;
}

static char *folder_path;

static const char *absolute_path_in(const char *variable) {
    const char *value = getenv(variable);
    return value && *value == '/' ? value : NULL;
}

static void find_path(void) {
    const char *chosen = flags.code_cache_dir, *base;
    char current[PATH_MAX];
    if (getauxval(AT_SECURE) || (chosen && strcmp(chosen, "none") == 0))
        return;
    if (chosen && *chosen == '/')
        folder_path = format_text("%s", chosen);
    else if (chosen && *chosen)
        folder_path = getcwd(current, sizeof current) ? format_text("%s/%s", current, chosen) : NULL;
    else if ((base = absolute_path_in("XDG_CACHE_HOME")))
        folder_path = format_text("%s/lungo", base);
    else if ((base = absolute_path_in("HOME")))
        folder_path = format_text("%s/.cache/lungo", base);
}

const char *cache_folder_path(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_path);
    return folder_path;
}

static bool has_trusted_owner(const struct stat *status) {
    return status->st_uid == geteuid() || status->st_uid == 0;
}

/* The group's bits also show what an access control list grants. */
static bool is_trusted(int descriptor, struct stat *status) {
    return fstat(descriptor, status) == 0 && has_trusted_owner(status) &&
           !(status->st_mode & (S_IWGRP | S_IWOTH));
}

/* Returns -1 with errno set; EPERM if the folder is not trusted. */
static int open_folder(void) {
    const char *path = cache_folder_path();
    int folder = open(path ? path : "", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0 || is_trusted(folder, &(struct stat){0}))
        return folder;
    close(folder);
    errno = EPERM;
    return -1;
}

const char *cache_folder_problem(void) {
    int folder = open_folder();
    if (folder < 0)
        return errno == EPERM ? "Another user owns it, or may write to it" : strerror(errno);
    close(folder);
    return NULL;
}

/* Whether `path` is, or with up to `levels` new folders can become, a folder to write in. Nothing is made in
 * the folder of another user, such as the home that root keeps under sudo: it would be in that user's way. */
static bool reach_folder(const char *path, int levels, bool makes_folders) {
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) && has_trusted_owner(&status) && eaccess(path, W_OK | X_OK) == 0;
    if (errno != ENOENT || levels == 0)
        return false;
    char *copy = format_text("%s", path);
    bool has_parent = reach_folder(dirname(copy), levels - 1, makes_folders);
    free(copy);
    return has_parent && (!makes_folders || mkdir(path, S_IRWXU) == 0 || errno == EEXIST);
}

static bool reach_cache_folder(bool makes_folders) {
    return cache_folder_path() &&
           reach_folder(folder_path, flags.code_cache_dir ? INT_MAX : LEVELS_UNDER_HOME, makes_folders);
}

bool cache_folder_is_writable(void) {
    int folder = open_folder();
    if (folder >= 0)
        close(folder);
    return (folder >= 0 || errno == ENOENT) && cache_file_size_limit() > 0 && reach_cache_folder(false);
}

/* A pipe under the name must not block. */
static int open_in(int folder, CacheFileName name, struct stat *status) {
    int file = openat(folder, name.text, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0 || (is_trusted(file, status) && S_ISREG(status->st_mode)))
        return file;
    close(file);
    return -1;
}

static int open_to_read(CacheFileName name, size_t *size, bool is_use) {
    int folder = open_folder();
    if (folder < 0)
        return -1;
    struct stat status;
    int file = open_in(folder, name, &status);
    close(folder);
    if (file < 0)
        return -1;
    *size = (size_t)status.st_size;
    if (is_use && time(NULL) - status.st_mtime > SECONDS_BETWEEN_TOUCHES)
        futimens(file, NULL);
    return file;
}

int cache_file_open(CacheFileName name, size_t *size) {
    return open_to_read(name, size, true);
}

int cache_file_inspect(CacheFileName name, size_t *size) {
    return open_to_read(name, size, false);
}

static bool parse_name(const char *text, CacheFile *file) {
    if (strspn(text, "0123456789abcdef") != HEX_DIGITS)
        return false;
    struct base16_decode_ctx decoder;
    base16_decode_init(&decoder);
    base16_decode_update(&decoder, &(size_t){sizeof(Digest)}, file->digest.bytes, HEX_DIGITS, text);
    for (CacheFileKind kind = 0; kind < COUNT_OF(EXTENSIONS); kind++) {
        file->name = cache_file_name(kind, file->digest);
        if (strcmp(file->name.text, text) == 0)
            return true;
    }
    return false;
}

static int last_used_first(const void *one, const void *other) {
    struct timespec a = ((const CacheFile *)one)->last_use, b = ((const CacheFile *)other)->last_use;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec < b.tv_sec ? 1 : -1;
    return (int)(b.tv_nsec - a.tv_nsec);
}

static CacheFile *list_in(int folder) {
    struct dirent **entries;
    int count = scandirat(folder, ".", &entries, NULL, NULL);
    if (count < 0)
        return NULL;
    CacheFile *files = NULL;
    for (int i = 0; i < count; i++) {
        CacheFile file;
        struct stat status;
        if (parse_name(entries[i]->d_name, &file) &&
            fstatat(folder, file.name.text, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status.st_mode)) {
            file.size = (size_t)status.st_size;
            file.last_use = status.st_mtim;
            arrput(files, file);
        }
        free(entries[i]);
    }
    free((void *)entries);
    if (files)
        qsort(files, arrlen(files), sizeof *files, last_used_first);
    return files;
}

CacheFile *cache_folder_list(void) {
    int folder = open_folder();
    if (folder < 0)
        return NULL;
    CacheFile *files = list_in(folder);
    close(folder);
    return files;
}

static void remove_if_abandoned(int folder, CacheFileName temporary) {
    int file = open_in(folder, temporary, &(struct stat){0});
    if (file < 0)
        return;
    if (flock(file, LOCK_SH | LOCK_NB) == 0)
        unlinkat(folder, temporary.text, 0);
    close(file);
}

/* Keeps the file that was just written, and then those that fit, the last used first. */
static void evict(int folder, CacheFileName written, size_t kept_size) {
    CacheFile *files = list_in(folder);
    for (const CacheFile *file = files; file != files + arrlen(files); file++) {
        if (strcmp(file->name.text, written.text) == 0)
            continue;
        if (file->name.kind == CACHE_FILE_TEMPORARY)
            remove_if_abandoned(folder, file->name);
        else if (kept_size + file->size > flags.code_cache_dir_size)
            unlinkat(folder, file->name.text, 0);
        else
            kept_size += file->size;
    }
    arrfree(files);
}

/* A write past the process's limit would raise SIGXFSZ. */
size_t cache_file_size_limit(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    return limit.rlim_cur < flags.code_cache_dir_size ? limit.rlim_cur : flags.code_cache_dir_size;
}

static bool write_in(int folder, CacheFileName name, bool (*fill)(FILE *out, void *context), void *context) {
    Digest random;
    if (getrandom(&random, sizeof random, GRND_INSECURE) != sizeof random)
        return false;
    CacheFileName temporary = cache_file_name(CACHE_FILE_TEMPORARY, random);
    int file = openat(folder, temporary.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return false;
    flock(file, LOCK_EX | LOCK_NB);
    FILE *out = fdopen(file, "w");
    if (!out)
        fatal("Out of C memory");
    bool is_written = fill(out, context) && fflush(out) == 0 && !ferror(out) &&
                      renameat(folder, temporary.text, folder, name.text) == 0;
    if (!is_written)
        unlinkat(folder, temporary.text, 0);
    fclose(out);
    return is_written;
}

bool cache_file_write_with(CacheFileName name, size_t size, bool (*fill)(FILE *out, void *context),
                           void *context) {
    int folder = size <= cache_file_size_limit() && reach_cache_folder(true) ? open_folder() : -1;
    if (folder < 0)
        return false;
    bool is_written = write_in(folder, name, fill, context);
    evict(folder, name, is_written ? size : 0);
    close(folder);
    return is_written;
}

typedef struct Contents {
    const void *bytes;
    size_t size;
} Contents;

static bool fill_with_contents(FILE *out, void *context) {
    const Contents *contents = context;
    return fwrite(contents->bytes, 1, contents->size, out) == contents->size;
}

bool cache_file_write(CacheFileName name, const void *bytes, size_t size) {
    return cache_file_write_with(name, size, fill_with_contents, &(Contents){bytes, size});
}

int cache_folder_lock(void) {
    int folder = reach_cache_folder(true) ? open_folder() : -1;
    if (folder < 0)
        return -1;
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        if (flock(folder, LOCK_EX | LOCK_NB) == 0)
            return folder;
        if (errno != EWOULDBLOCK)
            break;
        usleep(MICROSECONDS_BETWEEN_TRIES);
    }
    close(folder);
    return -1;
}
