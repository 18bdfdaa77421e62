#include "vm/support/log/log_file.h"

#include "vm/options/option_text.h"
#include "vm/support/clock.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/placeholders.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_FILE_COUNT = 5, MAX_FILE_COUNT = 1000, DEFAULT_FILE_SIZE = 20 << 20 };

struct LogFile {
    char *path;
    FILE *stream;
    Rotation rotation;
    uint64_t size, next_number;
    bool is_failing;
};

static char *parse_option(char *text, Rotation *rotation) {
    const char *key = strsep(&text, "=");
    if (!text)
        return format_text("Invalid option '%s' for log file output.", key);
    if (text_is(key, "filecount")) {
        bool is_valid =
            option_text_size(text, &rotation->file_count) && rotation->file_count <= MAX_FILE_COUNT;
        return is_valid ? NULL
                        : format_text("Invalid option: filecount must be in range [0, %d]", MAX_FILE_COUNT);
    }
    if (text_is(key, "filesize")) {
        bool is_valid = option_text_size(text, &rotation->file_size);
        return is_valid
                   ? NULL
                   : format_text("Invalid option: filesize must be in range [0, %" PRIu64 "]", UINT64_MAX);
    }
    return format_text("Invalid option '%s' for log file output.", key);
}

char *rotation_parse(const char *text, Rotation *rotation) {
    *rotation = (Rotation){DEFAULT_FILE_COUNT, DEFAULT_FILE_SIZE};
    char *copy = strdup(text), *rest = *text ? copy : NULL, *error = NULL;
    while (!error && rest)
        error = parse_option(strsep(&rest, ","), rotation);
    free(copy);
    return error;
}

/* All the numbers have as many digits as the highest. Released with free(). */
static char *older_path(const LogFile *file, uint64_t number) {
    int digits = snprintf(NULL, 0, "%" PRIu64, file->rotation.file_count - 1);
    return format_text("%s.%0*" PRIu64, file->path, digits, number);
}

/* Where an earlier run left off: at the first file that is missing, or else at the oldest. */
static uint64_t first_number(const LogFile *file) {
    uint64_t oldest = 0;
    int64_t oldest_time = INT64_MAX;
    for (uint64_t number = 0; number < file->rotation.file_count; number++) {
        char *path = older_path(file, number);
        struct stat status;
        bool exists = lstat(path, &status) == 0;
        free(path);
        if (!exists)
            return number;
        int64_t time = status.st_mtim.tv_sec * NANOSECONDS_PER_SECOND + status.st_mtim.tv_nsec;
        if (time < oldest_time) {
            oldest = number;
            oldest_time = time;
        }
    }
    return oldest;
}

/* A file that someone has removed needs no renaming. */
static bool move_aside(LogFile *file) {
    char *path = older_path(file, file->next_number);
    bool is_moved = rename(file->path, path) == 0;
    free(path);
    if (is_moved)
        file->next_number = (file->next_number + 1) % file->rotation.file_count;
    return is_moved || errno == ENOENT;
}

static bool open_stream(LogFile *file) {
    FILE *stream = fopen(file->path, "ae");
    if (!stream)
        return false;
    if (file->stream)
        fclose(file->stream);
    file->stream = stream;
    return true;
}

static void note_outcome(LogFile *file, bool has_succeeded, const char *action) {
    if (!has_succeeded && !file->is_failing)
        vm_warn("Could not %s the log file %s: %m", action, file->path);
    file->is_failing = !has_succeeded;
}

LogFile *log_file_open(const char *name, Rotation rotation) {
    LogFile *file = checked_calloc(1, sizeof *file);
    *file = (LogFile){.path = placeholders_expand(name, "pt"), .rotation = rotation};
    struct stat status;
    bool exists = lstat(file->path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        file->rotation.file_count = 0;
    file->next_number = first_number(file);
    if (exists && S_ISREG(status.st_mode))
        note_outcome(file, rotation.file_count > 0 ? move_aside(file) : truncate(file->path, 0) == 0,
                     "renew");
    if (open_stream(file))
        return file;
    log_file_close(file);
    return NULL;
}

void log_file_close(LogFile *file) {
    if (file->stream)
        fclose(file->stream);
    free(file->path);
    free(file);
}

Rotation log_file_rotation(const LogFile *file) {
    return file->rotation;
}

void log_file_write(LogFile *file, const char *line, size_t length) {
    note_outcome(file, fwrite(line, 1, length, file->stream) == length && fflush(file->stream) == 0, "write");
    file->size += length;
    if (file->rotation.file_size > 0 && file->size >= file->rotation.file_size && !file->is_failing)
        log_file_rotate(file);
}

/* If it fails, the lines go on into the same file until that much more has been written. */
void log_file_rotate(LogFile *file) {
    file->size = 0;
    if (file->rotation.file_count > 0)
        note_outcome(file, move_aside(file) && open_stream(file), "rotate");
}
