/* A VM holds a lock on its file, as HotSpot does. Containers that share /tmp can have equal process ids, and
 * only the lock tells a live file from one that a killed process left. */
#include "classlib-glue/counters/counter_file.h"

#include "classlib-glue/counters/counter_area.h"
#include "classlib-glue/counters/vm_counters.h"
#include "vm/link/describe.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <pwd.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SAMPLE_MICROSECONDS = 100000, USER_RECORD_SIZE = 16 << 10 };
enum { OPEN_FLAGS = O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char *file_path; /* NULL until the file exists. */
static _Atomic bool is_stopped;

/* A container's user often has no name. Tools look into every such folder. */
static char *folder_path(void) {
    char text[USER_RECORD_SIZE];
    struct passwd record, *user;
    getpwuid_r(geteuid(), &record, text, sizeof text, &user);
    return user ? format_text("/tmp/hsperfdata_%s", user->pw_name)
                : format_text("/tmp/hsperfdata_%u", geteuid());
}

static bool is_ours_alone(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}

static bool names_no_other_process(const char *name) {
    char *end;
    long id = strtol(name, &end, 10);
    return id > 0 && !*end && (id == getpid() || (kill((pid_t)id, 0) != 0 && errno == ESRCH));
}

static void remove_stale_files(DIR *folder) {
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (!names_no_other_process(entry->d_name))
            continue;
        int file = openat(dirfd(folder), entry->d_name, O_RDONLY | OPEN_FLAGS);
        if (file < 0)
            continue;
        if (flock(file, LOCK_EX | LOCK_NB) == 0)
            unlinkat(dirfd(folder), entry->d_name, 0);
        close(file);
    }
}

/* Every block is written now, or a reader's mapping could fault on a full disk. Returns -1 if it fails. */
static int create_in(int folder, const char *name) {
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | OPEN_FLAGS, S_IRUSR | S_IWUSR);
    if (file < 0)
        return -1;
    if (flock(file, LOCK_EX | LOCK_NB) == 0 &&
        write(file, counter_area(), COUNTER_AREA_SIZE) == COUNTER_AREA_SIZE)
        return file;
    unlinkat(folder, name, 0);
    close(file);
    return -1;
}

/* Anyone can make a name in /tmp, so a link, or a folder that another user could change, is refused. */
static int create_file(const char *path) {
    mkdir(path, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH);
    DIR *folder = fdopendir(open(path, O_RDONLY | O_DIRECTORY | OPEN_FLAGS));
    if (!folder)
        return -1;
    SCOPED_TEXT name = format_text("%d", getpid());
    int file = -1;
    if (is_ours_alone(dirfd(folder))) {
        remove_stale_files(folder);
        file = create_in(dirfd(folder), name);
    }
    if (file >= 0)
        file_path = format_text("%s/%s", path, name);
    closedir(folder);
    return file;
}

/* A reader takes an entry to be there once its first word is not zero, so new entries get that word last.
 * A write that fails is tried again with the next sample. */
static void update_file(int file, size_t *shared) {
    size_t used = counter_area_used(), rest = *shared + sizeof(int32_t);
    if (used > rest && pwrite(file, counter_area() + rest, used - rest, (off_t)rest) < 0)
        return;
    if (pwrite(file, counter_area(), used, 0) == (ssize_t)used)
        *shared = used;
}

static void *share_counters(void *unused) {
    pthread_setname_np(pthread_self(), "Lungo Counters");
    usleep(SAMPLE_MICROSECONDS);
    SCOPED_TEXT folder = folder_path();
    /* The thread gets a table of descriptors of its own, so the program can neither see nor close the file.
     */
    close_range(0, ~0U, CLOSE_RANGE_UNSHARE);
    vm_counters_sample();
    size_t shared = counter_area_used();

    pthread_mutex_lock(&lock);
    int file = is_stopped ? -1 : create_file(folder);
    pthread_mutex_unlock(&lock);
    while (file >= 0 && !is_stopped) {
        usleep(SAMPLE_MICROSECONDS);
        vm_counters_sample();
        update_file(file, &shared);
    }
    return NULL;
}

/* The thread blocks all signals: a handler that ran on it would find none of the program's descriptors. */
void counter_file_start(void) {
    if (!flags.use_perf_data || flags.perf_data_is_private)
        return;
    sigset_t all;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setsigmask_np(&attributes, &all);
    pthread_t id;
    pthread_create(&id, &attributes, share_counters, NULL);
    pthread_attr_destroy(&attributes);
}

void counter_file_stop(void) {
    pthread_mutex_lock(&lock);
    is_stopped = true;
    if (file_path)
        unlink(file_path);
    pthread_mutex_unlock(&lock);
}
