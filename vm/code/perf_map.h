/* /tmp/perf-PID.map, in which `perf` looks up the names of compiled code. */
#pragma once

#include "vm/code/compiled_code.h"

#include <stdio.h>

/* "java.lang.String::hashCode", followed for quick code by " [quick]". */
void code_print_name(const CompiledCode *code, FILE *out);

/* Under -XX:+WritePerfMap, for each piece of code that is installed. Needs the hierarchy lock. */
void perf_map_add(const CompiledCode *code);

/* Lists the code that there is now. Returns false with errno set if the file cannot be written. */
MUST_CHECK bool perf_map_write(Thread *thread);

/* The same under -XX:+DumpPerfMapAtExit. The caller is safe, or not attached. */
void perf_map_write_at_exit(void);
