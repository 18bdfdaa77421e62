#include "launcher/jar_file.h"

#include "launcher/support.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* An archive ends with a record that starts with this signature, and then a comment. */
static const char end_signature[4] = {'P', 'K', 5, 6};
enum { END_RECORD_SIZE = 22, MAX_COMMENT_SIZE = 0xffff };

static bool has_end_record(int file, off_t file_size) {
    static char tail[END_RECORD_SIZE + MAX_COMMENT_SIZE];
    off_t start = file_size > (off_t)sizeof tail ? file_size - (off_t)sizeof tail : 0;
    ssize_t length = pread(file, tail, sizeof tail, start);
    return length >= END_RECORD_SIZE && memmem(tail, length, end_signature, sizeof end_signature);
}

void jar_file_check(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        fail("Error: Unable to access jarfile %s", path);
    if (!has_end_record(file, status.st_size))
        fail("Error: Invalid or corrupt jarfile %s", path);
    close(file);
}
