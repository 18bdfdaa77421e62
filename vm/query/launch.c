#include "vm/query/launch.h"

#include "vm/interp/debugging.h"
#include "vm/options/properties.h"

LaunchFacts query_launch(void) {
    return (LaunchFacts){.java_home = property_get("java.home"),
                         .class_path = property_get("java.class.path"),
                         .command = property_get("sun.java.command") ?: "",
                         .is_debuggable = is_debuggable};
}
