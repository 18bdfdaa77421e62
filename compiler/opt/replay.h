/* vm/query/query.h with no VM behind it: the answers come from a recording. */
#pragma once

#include "compiler/driver/job.h"
#include "compiler/record/recording.h"

/* Builds the graph again. A question that the recording cannot answer is fatal, now or later. */
Job *replay_build(const Recording *recording);
