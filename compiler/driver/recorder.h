/* -XX:RecordCompiles: saving peak compiles for lungo-opt. The functions that take a job do nothing unless it
 * is being recorded. */
#pragma once

#include "compiler/driver/compile.h"

/* Once, at start-up. */
void recorder_start(void);

/* Around the build of the graph, on the thread that builds it. */
void recorder_begin(Job *job);
void recorder_end_build(Job *job);

/* Writes all that there is so far. Needs the safe state. */
void recorder_save(Job *job, const Backend *backend);

void recorder_free(Job *job);
