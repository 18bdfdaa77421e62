/* The commands that tell how this VM was started. */
#include "classlib-glue/boot/boot.h"
#include "classlib-glue/commands/command.h"
#include "classlib-glue/misc/agent_properties.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/options/option_text.h"
#include "vm/options/options.h"
#include "vm/options/properties.h"
#include "vm/support/clock.h"
#include "vm/support/jdk_release.h"

COMMAND(print_version, .name = "VM.version", .help = "Print the versions of the VM and of the class library.",
        .impact = "Low", .only_reads = true) {
    SCOPED_TEXT library_version = jdk_release_value(property_get("java.home"), "JAVA_VERSION");
    fprintf(call->out, "%s version %s\nJDK %s\n", property_get("java.vm.name"),
            property_get("java.vm.version"), library_version ?: "unknown");
}

COMMAND(print_command_line, .name = "VM.command_line",
        .help = "Print the options and the program's arguments.", .impact = "Low", .only_reads = true) {
    SCOPED_TEXT options = options_given_text();
    fputs("VM Arguments:\n", call->out);
    if (*options)
        fprintf(call->out, "jvm_args: %s\n", options);
    fprintf(call->out, "java_command: %s\njava_class_path (initial): %s\nLauncher Type: %s\n",
            property_get("sun.java.command") ?: "<unknown>", property_get("java.class.path"),
            property_get("sun.java.launcher") ?: "generic");
}

/* System.getProperties asks for both actions. */
COMMAND(print_system_properties, .name = "VM.system_properties", .help = "Print the system properties.",
        .impact = "Low", .permission = {"java.util.PropertyPermission", "*", "read,write"}) {
    system_properties_print(thread, call->out);
}

COMMAND(print_uptime, .name = "VM.uptime", .help = "Print the seconds since the VM started.", .impact = "Low",
        .parameters = {{"-date", "Begin with the date and time", "BOOLEAN", "false"}}, .only_reads = true) {
    if (command_flag(call, "-date")) {
        clock_print_date(call->out, "%FT%T%z");
        fputs(": ", call->out);
    }
    fprintf(call->out, "%.3f s\n", (double)uptime_milliseconds(monotonic_nanoseconds()) / 1000);
}

COMMAND(print_mappings, .name = "VM.dynlibs", .help = "Print the mapped libraries and other regions.",
        .impact = "Low", .only_reads = true) {
    SCOPED_TEXT mappings = file_read_text("/proc/self/maps");
    if (mappings)
        fputs(mappings, call->out);
    else
        throw_new(thread, EXC_IO, "Cannot read /proc/self/maps: %m");
}
