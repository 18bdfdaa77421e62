#include "vm/query/launch.h"

#include "vm/interp/debugging.h"
#include "vm/options/compile_commands.h"
#include "vm/options/properties.h"

LaunchFacts query_launch(void) {
    return (LaunchFacts){.java_home = property_get("java.home"),
                         .class_path = property_get("java.class.path"),
                         .command = property_get("sun.java.command") ?: "",
                         .compile_commands = compile_commands_text(),
                         .is_debuggable = is_debuggable};
}
