/* The commands that show and set flags. */
#include "classlib-glue/commands/command.h"
#include "classlib-glue/management/live_flags.h"

COMMAND(print_flags, .name = "VM.flags", .help = "Print the flags that differ from their defaults.",
        .impact = "Low", .parameters = {{"-all", "Print all, with their origins", "BOOLEAN", "false"}},
        .only_reads = true) {
    if (command_flag(call, "-all"))
        flags_print(call->out);
    else
        flags_print_changed(call->out);
}

COMMAND(set_flag, .name = "VM.set_flag", .help = "Set one of the flags that may change while the VM runs.",
        .impact = "Low",
        .parameters = {{"flag name", "The flag", "STRING", .is_positional = true, .is_required = true},
                       {"string value", "Its value", "STRING", .is_positional = true, .is_required = true}}) {
    live_flag_set(thread, command_text(call, "flag name"), command_text(call, "string value"),
                  FLAG_FROM_TOOL);
}
