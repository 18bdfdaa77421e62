/* A compile's dealings with the cache: it starts from the profiles that earlier runs have left, and a peak
 * compile leaves its code and profiles for later ones. All of this needs the Java state. */
#pragma once

#include "compiler/driver/compile.h"

/* Before the graph is built. */
void keeping_begin(Job *job);

/* Before the code is installed, and after it. */
void keeping_prepare(Job *job);
void keeping_finish(Job *job, CompileOutcome outcome);
