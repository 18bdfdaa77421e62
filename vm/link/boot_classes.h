/* Where the boot loader finds class files: the JDK's image, lib/modules. */
#pragma once

#include "vm/classfile/class_file.h"

void boot_classes_open(const char *java_home);

typedef struct BootClass {
    Bytes bytes;        /* Absent if there is no such class. They last as long as the process. */
    const char *source; /* "jrt:/java.base" */
    bool from_image;
} BootClass;

/* Looks only in the modules that are defined to the boot loader: java.base, until the others are. */
BootClass boot_class_find(const Symbol *name);
