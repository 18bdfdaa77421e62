#include "vm/support/whole_file.h"

#include "vm/support/fatal.h"

#include <errno.h>
#include <stdlib.h>

WholeFile whole_file_read(const char *path, size_t limit) {
    WholeFile file = {0};
    FILE *in = fopen(path, "re");
    if (!in)
        return file;
    for (size_t room = BUFSIZ; !feof(in) && !ferror(in) && file.size <= limit; room *= 2) {
        room = room > limit ? limit + 1 : room;
        file.bytes = checked_realloc(file.bytes, room + 1);
        file.size += fread(file.bytes + file.size, 1, room - file.size, in);
        file.bytes[file.size] = '\0';
    }
    int error = ferror(in) ? errno : file.size > limit ? EFBIG : 0;
    fclose(in);
    if (!error)
        return file;
    free(file.bytes);
    errno = error;
    return (WholeFile){0};
}
