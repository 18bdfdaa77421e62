/* A recorded compile, and its file. It holds the VM's structures as they lie in memory, so it is bound to the
 * sources of vm/ and of this folder. The builder, the passes and the back end may change under it. */
#pragma once

#include "compiler/build/build.h"

/* The value of a -XX flag. */
typedef struct Setting {
    const char *flag, *value;
} Setting;

typedef struct Recording {
    BuildRequest request;
    Hoisting hoisting;
    bool keeps_origins, keeps_positions; /* As in the graph. They add debug locations to the LLVM IR. */
    Setting *settings;                   /* An stb_ds array. */
    const void *log;                     /* See vm/query/question_log.h. */
    size_t log_size;
    const char *llvm_ir; /* After LLVM's passes. NULL if the compile did not get that far. */
} Recording;

/* Replaces what the file holds. Returns false with errno set. */
MUST_CHECK bool recording_write(int file, Recording *recording);

/* Whether the bytes start as a recording does, as far as they go. */
bool recording_is_in(const void *bytes, size_t size);

/* Returns NULL, or what is wrong with the file. What is read lasts as long as the process. */
MUST_CHECK const char *recording_read(const void *bytes, size_t size, Recording *recording);
