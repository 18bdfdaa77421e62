/* Names for addresses in the process's libraries. Nothing here takes a lock or calls malloc. */
#pragma once

#include "vm/support/basics.h"

typedef struct NativeLibrary {
    const char *name; /* Without its folder. NULL if the address is in no library. */
    const char *path;
    const uint8_t *start;
    uintptr_t bias; /* What was added to the addresses in its file. */
} NativeLibrary;

NativeLibrary native_library_at(const void *address);

/* Whether the address is in the library that holds the VM. */
bool is_in_vm_library(const void *address);

typedef struct NativeFunction {
    char name[256]; /* Empty if the library's file does not name it. */
    size_t offset;  /* Of the address within it. */
} NativeFunction;

/* Reads the library's file, since the loader knows only the functions that are exported. */
NativeFunction native_function_at(const void *address);
