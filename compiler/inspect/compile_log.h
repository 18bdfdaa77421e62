/* -XX:CompileLog: a line of JSON for each event. docs/inspecting.md has the format. Lines reach the file as
 * their events happen, so a crash loses none. */
#pragma once

#include "compiler/inspect/records.h"

void compile_log_open(const char *path);

/* The inlining decisions, and then the compile. `page_path` may be NULL. */
void compile_log_finished(const FinishedCompile *compile, const char *page_path);

/* See CompilerHooks. */
void compile_log_deoptimization(const CodeDescription *code, const CodeSite *site, const char *reason);
void compile_log_invalidation(const CodeDescription *code, const char *reason);
