/* The flags that decide what a compile makes, on their way into a recording and out of it. */
#pragma once

#include "compiler/llvm/backend.h"
#include "compiler/record/recording.h"

/* An stb_ds array, whose values are released with free(). */
Setting *settings_in_force(const Backend *backend);

/* Sets the flags that the command line has left alone. Returns NULL, or why it cannot. */
char *settings_restore(const Setting *settings);
