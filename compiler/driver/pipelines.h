/* The passes that each tier runs, after -XX:PassPlugin, -XX:Passes and -XX:SkipPasses. */
#pragma once

#include "compiler/plugins/loader.h"

/* Once, before any compile. Returns NULL, or what is wrong with the flags. */
char *pipelines_configure(void);

void pipeline_run(IrGraph *graph, void (*after_pass)(void *context, const char *pass), void *context);
