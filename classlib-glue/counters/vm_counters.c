#include "classlib-glue/counters/vm_counters.h"

#include "classlib-glue/boot/boot.h"
#include "classlib-glue/counters/counter_area.h"
#include "classlib-glue/management/memory_beans.h"
#include "vm/code/compiled_code.h"
#include "vm/compiler_hooks.h"
#include "vm/heap/generations.h"
#include "vm/link/class_log.h"
#include "vm/link/class_memory.h"
#include "vm/link/describe.h"
#include "vm/options/options.h"
#include "vm/options/properties.h"
#include "vm/support/clock.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/thread/thread.h"

#include <pthread.h>
#include <stdio.h>

enum { MAX_TEXT_LENGTH = 4000, CAUSE_ROOM = 80 };

typedef struct Figure {
    const char *name;
    Variability variability;
    Units units;
    uint64_t value;
} Figure;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t **places; /* Growable. By figure. */
static char *last_cause;

static void add_text(const char *name, const char *text) {
    size_t length = strnlen(text, MAX_TEXT_LENGTH);
    counter_add_text(name, COUNTER_CONSTANT, text, length, length + 1);
}

static void add_texts(void) {
    static const char *const shown_properties[] = {
        "java.vm.name",
        "java.vm.version",
        "java.vm.vendor",
        "java.vm.info",
        "java.home",
        "java.class.path",
        "java.vm.specification.version",
    };
    for (size_t i = 0; i < COUNT_OF(shown_properties); i++) {
        SCOPED_TEXT name = format_text("java.property.%s", shown_properties[i]);
        add_text(name, property_get(shown_properties[i]));
    }
    SCOPED_TEXT options = options_given_text();
    add_text("java.rt.vmArgs", options);
    add_text("java.rt.vmFlags", ""); /* Those from a flags file. */
    add_text("sun.rt.javaCommand", property_get("sun.java.command") ?: "");
    /* A digit for each capability, of which the first is attaching. */
    SCOPED_TEXT capabilities = format_text("%d%063d", !flags.disable_attach, 0);
    add_text("sun.rt.jvmCapabilities", capabilities);
    add_text("sun.gc.collector.0.name", memory_collector(COLLECTION_MINOR)->name);
    add_text("sun.gc.collector.1.name", memory_collector(COLLECTION_FULL)->name);
    last_cause = counter_add_text("sun.gc.lastCause", COUNTER_VARIABLE, "", 0, CAUSE_ROOM);
}

static void store_figures(void) {
    Generation young = young_generation(), old = old_generation();
    CollectionTotals minor = heap_collection_totals(COLLECTION_MINOR);
    CollectionTotals full = heap_collection_totals(COLLECTION_FULL);
    MetadataUsage metadata = metadata_usage();
    ClassCounts classes = class_counts();
    ThreadCounts threads = thread_counts();
    uint64_t compile_time = compiler_hooks ? compiler_hooks->compile_milliseconds() : 0;
    const Figure figures[] = {
        {"sun.os.hrt.frequency", COUNTER_CONSTANT, UNITS_HERTZ, NANOSECONDS_PER_SECOND},
        {"sun.os.hrt.ticks", COUNTER_MONOTONIC, UNITS_TICKS,
         monotonic_nanoseconds() - boot_start().monotonic_nanoseconds},
        {"sun.rt.createVmBeginTime", COUNTER_CONSTANT, UNITS_NONE, boot_start().epoch_milliseconds},

        {"sun.gc.generation.0.capacity", COUNTER_VARIABLE, UNITS_BYTES, young.capacity},
        {"sun.gc.generation.0.space.0.capacity", COUNTER_VARIABLE, UNITS_BYTES, young.capacity},
        {"sun.gc.generation.0.space.0.used", COUNTER_VARIABLE, UNITS_BYTES, young.used},
        {"sun.gc.generation.1.capacity", COUNTER_VARIABLE, UNITS_BYTES, old.capacity},
        {"sun.gc.generation.1.maxCapacity", COUNTER_CONSTANT, UNITS_BYTES, flags.max_heap_size},
        {"sun.gc.generation.1.space.0.capacity", COUNTER_VARIABLE, UNITS_BYTES, old.capacity},
        {"sun.gc.generation.1.space.0.used", COUNTER_VARIABLE, UNITS_BYTES, old.used},
        {"sun.gc.metaspace.capacity", COUNTER_VARIABLE, UNITS_BYTES, metadata.most_used},
        {"sun.gc.metaspace.used", COUNTER_VARIABLE, UNITS_BYTES, metadata.used},
        {"sun.gc.collector.0.invocations", COUNTER_MONOTONIC, UNITS_EVENTS, minor.count},
        {"sun.gc.collector.0.time", COUNTER_MONOTONIC, UNITS_TICKS, minor.nanoseconds},
        {"sun.gc.collector.1.invocations", COUNTER_MONOTONIC, UNITS_EVENTS, full.count},
        {"sun.gc.collector.1.time", COUNTER_MONOTONIC, UNITS_TICKS, full.nanoseconds},

        {"java.cls.loadedClasses", COUNTER_MONOTONIC, UNITS_EVENTS, classes.loaded},
        {"java.cls.unloadedClasses", COUNTER_MONOTONIC, UNITS_EVENTS, classes.unloaded},
        {"sun.cls.loadedBytes", COUNTER_MONOTONIC, UNITS_BYTES, metadata.used + metadata.freed},
        {"sun.cls.unloadedBytes", COUNTER_MONOTONIC, UNITS_BYTES, metadata.freed},
        /* jstat adds the classes that come from a shared archive, of which Lungo has none. */
        {"java.cls.sharedLoadedClasses", COUNTER_CONSTANT, UNITS_EVENTS, 0},
        {"java.cls.sharedUnloadedClasses", COUNTER_CONSTANT, UNITS_EVENTS, 0},
        {"sun.cls.sharedLoadedBytes", COUNTER_CONSTANT, UNITS_BYTES, 0},
        {"sun.cls.sharedUnloadedBytes", COUNTER_CONSTANT, UNITS_BYTES, 0},

        {"java.threads.started", COUNTER_MONOTONIC, UNITS_EVENTS, threads.started},
        {"java.threads.live", COUNTER_VARIABLE, UNITS_NONE, threads.live},
        {"java.threads.livePeak", COUNTER_VARIABLE, UNITS_NONE, threads.peak},
        {"java.threads.daemon", COUNTER_VARIABLE, UNITS_NONE, threads.daemons},

        {"java.ci.totalTime", COUNTER_MONOTONIC, UNITS_TICKS, compile_time * NANOSECONDS_PER_MILLISECOND},
        {"sun.ci.totalCompiles", COUNTER_MONOTONIC, UNITS_EVENTS, code_install_count()},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const Figure *figure = &figures[i];
        if (i == arrlenu(places))
            arrput(places, counter_add_number(figure->name, figure->variability, figure->units, 0));
        *places[i] = (int64_t)figure->value;
    }
    CollectionKind last = minor.last_end > full.last_end ? COLLECTION_MINOR : COLLECTION_FULL;
    snprintf(last_cause, CAUSE_ROOM, "%s", history_last(last).cause ?: "No GC");
}

void vm_counters_sample(void) {
    pthread_mutex_lock(&lock);
    if (!last_cause)
        add_texts();
    store_figures();
    pthread_mutex_unlock(&lock);
}
