/* Loading pass plugins. They are never unloaded. */
#pragma once

#include "compiler/passes/pipeline.h"

typedef struct LoadedPass {
    Pass pass;
    const char *before;
} LoadedPass;

/* An stb_ds array, in the order of loading. */
extern LoadedPass **loaded_passes;

/* Before any compile. Returns NULL, or why the file is refused, in text that is released with free(). */
char *plugin_load(const char *path);

/* One of ours or of a plugin's, or NULL. */
const Pass *pass_find(const char *name);
