/* Where the boot loader finds class files: the JDK's image (lib/modules), the patches of its modules, and
 * the appended path. Thread-safe. */
#pragma once

#include "vm/classfile/class_file.h"

void boot_classes_open(const char *java_home);

bool boot_image_is_in_place(void); /* At BOOT_IMAGE_ADDRESS. */
bool boot_image_holds(Bytes bytes);

/* A path lists folders and jars, with colons between. Entries that do not exist are passed over. */
void boot_classes_append(const char *path);                    /* -Xbootclasspath/a */
void boot_classes_patch(const char *module, const char *path); /* --patch-module */

typedef struct BootClass {
    Bytes bytes;        /* Absent if there is no such class. They last as long as the process. */
    const char *source; /* "jrt:/java.base" */
    bool from_image;
} BootClass;

/* Looks only in the modules that are defined to the boot loader: java.base, until the others are. A class
 * in none of their packages is looked for on the appended path. */
BootClass boot_class_find(const Symbol *name);

/* The entry of the appended path in which a class of this package was first found, or NULL. */
const char *boot_package_source(const Symbol *package);

/* Takes the image's pages out of the resident set. Most were needed only to load a class. */
void boot_classes_release_pages(void);
