#include "compiler/inspect/output_folder.h"

#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/placeholders.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

char *output_folder_prepare(const char *flag, const char *value) {
    char *folder = placeholders_expand(value, "pt");
    char *inside = format_text("%s/.", folder); /* Only a folder has it. */
    if ((mkdir(folder, S_IRWXU) != 0 && errno != EEXIST) || access(inside, W_OK) != 0)
        fatal_at_start("-XX:%s cannot write to %s: %m", flag, folder);
    free(inside);
    return folder;
}

int output_file_create(const char *path) {
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
}
