/* How lungo-opt ends when its input, a pass or LLVM fails: with a line that names the file, and status 1. */
#pragma once

/* From now on `fatal` and faults end that way. Those that come under a fault guard still go to the guard. */
void failures_report_for(const char *path);

/* Fatal, with that text, unless it is NULL. */
void require_success(const char *failure);
