/* Taking a graph as far through the compiler as the output needs, and printing that. */
#pragma once

#include "compiler/driver/job.h"
#include "compiler/opt/command_line.h"
#include "compiler/record/recording.h"

/* `recording` is NULL for IR text. A failure is fatal. */
void steps_run(Job *job, Output output, const Recording *recording);
