#include "classlib-glue/counters/other_vms.h"

#include "vm/link/describe.h"
#include "vm/options/option_text.h"
#include "vm/support/fatal.h"
#include "vm/support/mapped_file.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>

/* The id by which a process knows itself, which differs in a container. It is the last on its line. */
static pid_t inner_id(pid_t process) {
    SCOPED_TEXT path = format_text("/proc/%d/status", process);
    SCOPED_TEXT status = file_read_text(path);
    const char *line = status ? strstr(status, "\nNSpid:\t") : NULL;
    return line ? atoi(memrchr(line, '\t', strcspn(line + 1, "\n") + 1)) : process;
}

static char *file_pattern(pid_t process) {
    pid_t inner = inner_id(process);
    return inner == process ? format_text("/tmp/hsperfdata_*/%d", process)
                            : format_text("/proc/%d/root/tmp/hsperfdata_*/%d", process, inner);
}

/* Only a file of the process's own user counts. */
const uint8_t *counters_map_of(pid_t process, size_t *size) {
    SCOPED_TEXT process_path = format_text("/proc/%d", process);
    SCOPED_TEXT pattern = file_pattern(process);
    struct stat owner, file;
    glob_t found;
    if (stat(process_path, &owner) != 0 || glob(pattern, 0, NULL, &found) != 0)
        return NULL;
    const uint8_t *mapping = NULL;
    for (char **path = found.gl_pathv; *path && !mapping; path++)
        if (lstat(*path, &file) == 0 && S_ISREG(file.st_mode) && file.st_uid == owner.st_uid &&
            file.st_size <= INT32_MAX)
            mapping = map_file(*path, size);
    globfree(&found);
    return mapping;
}
