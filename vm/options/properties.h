/* The system properties that the VM hands to the class library. They are set while the VM is created, and
 * do not follow what the program does to its own copy. */
#pragma once

#include "vm/support/basics.h"

typedef struct Property {
    char *key, *value;
} Property;

/* Copies both. */
void property_set(const char *name, const char *value);

/* For a property that is a list of paths. */
void property_append_path(const char *name, const char *path);

#define BOOT_PATH_PROPERTY "jdk.boot.class.path.append"

/* NULL if it is not set. */
const char *property_get(const char *name);

/* In the order in which they were first set. */
const Property *properties_all(size_t *count);
