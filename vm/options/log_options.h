/* -Xlog, and the older options that stand for settings of the log. */
#pragma once

#include "vm/support/basics.h"

/* Each returns false after saying what is wrong. `attached` is what follows "-Xlog". */
MUST_CHECK bool log_option_apply(const char *attached);

/* -Xloggc. It takes effect at the end, since PrintGCDetails may yet follow. */
void log_option_set_gc_file(const char *path);

/* After the last option. */
MUST_CHECK bool log_options_finish(void);
