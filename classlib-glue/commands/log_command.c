/* The command VM.log. */
#include "classlib-glue/commands/command.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/support/log/outputs.h"
#include "vm/support/log/settings.h"
#include "vm/thread/safepoint.h"

/* Opening a file may take long. */
static char *configure_safely(Thread *thread, LogSettings settings) {
    thread_enter_safe(thread);
    char *error = log_configure(settings);
    thread_leave_safe(thread);
    return error;
}

COMMAND(direct_log, .name = "VM.log",
        .help = "List, change or rotate the outputs of the log, as -Xlog sets them.", .impact = "Low",
        .is_local_only = true,
        .parameters = {{"output", "The output's name, or #N for the Nth", "STRING"},
                       {"output_options", "filecount=N,filesize=SIZE for a new file", "STRING"},
                       {"what", "The tags and levels to log", "STRING"},
                       {"decorators", "What each line starts with, or none", "STRING"},
                       {"disable", "Turn off all logging", "BOOLEAN", "false"},
                       {"list", "List the outputs, and what can be logged", "BOOLEAN", "false"},
                       {"rotate", "Start new files", "BOOLEAN", "false"}}) {
    LogSettings settings = {command_text(call, "what"), command_text(call, "output"),
                            command_text(call, "decorators"), command_text(call, "output_options")};
    bool changes = settings.selections || settings.output || settings.decorators || settings.options;
    bool disables = command_flag(call, "disable"), rotates = command_flag(call, "rotate");
    if (disables)
        log_outputs_disable();
    SCOPED_TEXT error = changes ? configure_safely(thread, settings) : NULL;
    if (error) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "%s", error);
        return;
    }
    if (rotates)
        log_outputs_rotate();
    if (command_flag(call, "list") || !(changes || disables || rotates)) {
        log_print_choices(call->out);
        fputs("Log output configuration:\n", call->out);
        log_outputs_list(call->out);
    }
}
