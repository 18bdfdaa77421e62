/* Watching a compile: -XX:PrintIR, -XX:+VerifyIR, -XX:CompileLog and -XX:CompilePages. The driver calls these
 * in order. With the flags off, each only tests them. */
#pragma once

#include "compiler/driver/compile.h"

/* Once, when the flags are set. Stops the start if the log or the pages' folder cannot be written. */
void inspection_start(void);

/* Before and after the graph is built. */
void inspection_begin(Job *job);
void inspection_end_build(Job *job);

/* First with "build", and then after each pass. The name must outlive the job. */
void inspect_step(Job *job, const char *step);

/* Writes the page and the log's lines, and frees what was gathered. Needs the Java state. */
void inspection_finish(const Batch *batch, Job *job, const CodeDescription *code, CompileOutcome outcome);

/* Before exit(). Waits for a page that is being written; no other is begun. */
void inspection_stop(void);
