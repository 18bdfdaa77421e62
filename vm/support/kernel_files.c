/* A missing file is no error: which ones exist depends on the kernel and the container. */
#include "vm/support/kernel_files.h"

#include <stdio.h>

void read_numbers(const char *path, long *first, long *second) {
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    if (fscanf(file, "%ld", first) == 1 && second)
        fscanf(file, "%ld", second);
    fclose(file);
}
