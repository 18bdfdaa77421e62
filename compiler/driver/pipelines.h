/* The passes that each tier runs, after -XX:PassPlugin, -XX:Passes and -XX:SkipPasses. */
#pragma once

#include "compiler/plugins/loader.h"

/* Once, before any compile. Returns NULL, or what is wrong with the flags. */
char *pipelines_configure(void);

typedef void AfterPass(void *context, const char *pass);

/* The passes that the flags choose, and then those that the back end depends on. */
void pipeline_run_chosen(IrGraph *graph, AfterPass *after_pass, void *context);
void pipeline_run_required(IrGraph *graph, AfterPass *after_pass, void *context);
