/* One method's way from register code to a graph that the back end can take. It learns of the VM only by
 * questions, so lungo-opt shares it. */
#pragma once

#include "compiler/driver/compile.h"

/* Takes over the query. */
Job *job_new(CompileRequest request, Query query);

/* The steps, in order. The first and the last may set the job's failure. Only the first needs the Java state.
 */
void job_build(Job *job);
void job_run_passes(Job *job);
void job_finish_graph(Job *job); /* Does what the back end depends on. */

/* NULL is no failure. */
void job_fail(Job *job, const char *why);
