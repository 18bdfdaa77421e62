/* The flight recorder's commands fail, so that no script believes that it has a recording. */
#include "classlib-glue/commands/command.h"
#include "vm/object/exception.h"

#define NO_RECORDER "Lungo has no flight recorder."

#define RECORDER_COMMAND(action)                                                                    \
    COMMAND(recorder_##action, .name = "JFR." #action, .help = "Not available: " NO_RECORDER,       \
            .impact = "Low", .is_local_only = true, .takes_other_words = true) {                    \
        throw_new(thread, EXC_UNSUPPORTED_OPERATION, NO_RECORDER);                                  \
    }

RECORDER_COMMAND(check)
RECORDER_COMMAND(configure)
RECORDER_COMMAND(dump)
RECORDER_COMMAND(start)
RECORDER_COMMAND(stop)
