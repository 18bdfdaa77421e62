/* The lines have the shape of HotSpot's, which log readers know. */
#include "vm/link/class_log.h"

#include "vm/link/loader.h"
#include "vm/support/clock.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"

#include <inttypes.h>
#include <stdio.h>

static _Atomic uint64_t loaded_count, unloaded_count;
static int64_t first_loaded_at; /* Set while there is only one thread. */

static double loading_seconds(void) {
    return (double)(monotonic_nanoseconds() - first_loaded_at) / NANOSECONDS_PER_SECOND;
}

void class_log_loaded(const Class *class, const char *source) {
    if (loaded_count++ == 0)
        first_loaded_at = monotonic_nanoseconds();
    if (!flags.trace_class_loading)
        return;
    if (!source)
        source = class->loader->object ? class_external_name(object_class(class->loader->object)) : "unknown";
    fprintf(vm_stdout(), "[%.3fs][info][class,load] %s source: %s\n", loading_seconds(),
            class_external_name(class), source);
    fflush(stdout);
}

void class_log_unloaded(const Class *class) {
    if (class_is_array(class))
        return;
    unloaded_count++;
    if (!flags.trace_class_loading)
        return;
    fprintf(vm_stdout(), "[%.3fs][info][class,unload] unloading class %s 0x%016" PRIxPTR "\n",
            loading_seconds(), class_external_name(class), (uintptr_t)class);
    fflush(stdout);
}

ClassCounts class_counts(void) {
    return (ClassCounts){loaded_count, unloaded_count};
}
