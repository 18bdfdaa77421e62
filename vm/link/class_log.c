/* The lines have the shape of HotSpot's, which log readers know. */
#include "vm/link/class_log.h"

#include "vm/link/loader.h"
#include "vm/support/log/log.h"

#include <inttypes.h>

static _Atomic uint64_t loaded_count, unloaded_count;

static const char *loader_as_source(const Loader *loader) {
    return loader->object ? class_external_name(object_class(loader->object)) : "unknown";
}

void class_log_loaded(const Class *class, const char *source) {
    loaded_count++;
    log_info(TOPIC_CLASS_LOAD, "%s source: %s", class_external_name(class),
             source ?: loader_as_source(class->loader));
}

void class_log_unloaded(const Class *class) {
    if (class_is_array(class))
        return;
    unloaded_count++;
    log_info(TOPIC_CLASS_UNLOAD, "unloading class %s 0x%016" PRIxPTR, class_external_name(class),
             (uintptr_t)class);
}

ClassCounts class_counts(void) {
    return (ClassCounts){loaded_count, unloaded_count};
}
