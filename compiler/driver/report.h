/* What the compiler tells of its work: -XX:+PrintCompilation and -XX:+CITime. */
#pragma once

#include "compiler/driver/compile.h"

void report_start(void);

/* `code` is the job's description from before it was installed. */
void report_job(const Batch *batch, const Job *job, const CodeDescription *code);
void report_effort(Tier tier, const Effort *effort);

uint64_t report_milliseconds(void);
void report_totals(void);
