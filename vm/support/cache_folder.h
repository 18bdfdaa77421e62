/* The folder where the VM keeps files between runs. They hold code, so a folder or a file counts only if it
 * belongs to this user or to root, and nobody else may write to it. Files are written whole, under another
 * name, and are not synced: a reader must check their bytes. Every failure is silent. Thread-safe. */
#pragma once

#include "vm/support/digest.h"

#include <stdio.h>
#include <time.h>

typedef enum CacheFileKind {
    CACHE_FILE_BOOT,
    CACHE_FILE_CODE,
    CACHE_FILE_USAGE,     /* What runs have made of the file of code with the same digest. */
    CACHE_FILE_TEMPORARY, /* Locked for as long as its writer lives. */
} CacheFileKind;

typedef struct CacheFileName {
    CacheFileKind kind;
    char text[48];
} CacheFileName;

CacheFileName cache_file_name(CacheFileKind kind, Digest digest);

/* An absolute path, which need not exist. NULL if this run is to have no folder. Touches no file. */
const char *cache_folder_path(void);

/* Why the folder cannot be read, or NULL. */
const char *cache_folder_problem(void);

/* Whether a file can be expected to be written. Makes nothing. */
bool cache_folder_is_writable(void);

/* A descriptor to read from, or -1. The file counts as used, which puts off its eviction. */
int cache_file_open(CacheFileName name, size_t *size);

/* The same, for a look that is no use. */
int cache_file_inspect(CacheFileName name, size_t *size);

/* The most bytes that a file may have: see -XX:CodeCacheDirSize and RLIMIT_FSIZE. */
size_t cache_file_size_limit(void);

/* Makes the folder if need be, has `fill` write at most `size` bytes, and puts the file in the place of any
 * that has its name. Then evicts others, if the folder is too large. */
bool cache_file_write_with(CacheFileName name, size_t size, bool (*fill)(FILE *out, void *context),
                           void *context);
bool cache_file_write(CacheFileName name, const void *bytes, size_t size);

typedef struct CacheFile {
    CacheFileName name;
    Digest digest;
    size_t size;
    struct timespec last_use; /* To within an hour. */
} CacheFile;

/* The files that are named as ours, the last used first. A growable array. */
CacheFile *cache_folder_list(void);

/* Keeps other processes from taking this lock, until the descriptor is closed. It only saves them from
 * overwriting each other's work, so after a short wait it gives up, and returns -1. */
int cache_folder_lock(void);
