#include "vm/support/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

const uint8_t *map_file(const char *path, size_t *size) {
    return map_file_at(NULL, path, size);
}

const uint8_t *map_file_at(const void *address, const char *path, size_t *size) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    struct stat status;
    *size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    void *start = mmap((void *)address, *size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    return start == MAP_FAILED ? NULL : start;
}
