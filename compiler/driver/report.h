/* What the compiler tells of its work: -XX:+PrintCompilation and -XX:+CITime. */
#pragma once

#include "compiler/driver/compile.h"
#include "compiler/driver/queue.h"

void report_start(void);

/* `code` is the job's description from before it was installed. */
void report_job(const Batch *batch, const Job *job, const CodeDescription *code);
/* `obstacle` is NULL if the code was installed. */
void report_kept_code(Request request, const char *obstacle, uint32_t code_size, int64_t nanoseconds);
void report_effort(Tier tier, const Effort *effort);

uint64_t report_milliseconds(void);
void report_totals(void);
