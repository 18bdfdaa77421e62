/* The commands for collections and finalization. */
#include "classlib-glue/commands/command.h"
#include "classlib-glue/library.h"
#include "vm/heap/collection.h"
#include "vm/heap/generations.h"
#include "vm/link/class_memory.h"
#include "vm/link/describe.h"
#include "vm/object/string.h"
#include "vm/thread/safepoint.h"

static void collect_all(void *unused) {
    collect_full("Diagnostic Command", false);
}

COMMAND(collect, .name = "GC.run", .help = "Collect the whole heap, even under -XX:+DisableExplicitGC.",
        .impact = "Medium: a pause that grows with the live heap") {
    safepoint_run(thread, collect_all, NULL);
}

COMMAND(run_finalizers, .name = "GC.run_finalization", .help = "Call System.runFinalization().",
        .impact = "Medium: depends on the finalizers") {
    library_call(thread, LIB_SYSTEM, "runFinalization", "()V", NULL);
}

static void print_generation(const char *name, Generation generation, FILE *out) {
    fprintf(out, "  %s used %zuK, collected at %zuK\n", name, generation.used >> 10,
            generation.capacity >> 10);
}

COMMAND(print_heap_info, .name = "GC.heap_info", .help = "Print the sizes of the heap and of class metadata.",
        .impact = "Low", .only_reads = true) {
    HeapUsage heap = heap_usage();
    Generation young = young_generation(), old = old_generation();
    MetadataUsage metadata = metadata_usage();
    fprintf(call->out, " Lungo heap      total %zuK, used %zuK, limit %zuK\n", heap.committed >> 10,
            heap.used >> 10, heap.limit >> 10);
    print_generation("young", young, call->out);
    print_generation("old", old, call->out);
    fprintf(call->out, " Metaspace       used %zuK, committed %zuK\n", metadata.used >> 10,
            metadata.most_used >> 10);
}

COMMAND(print_finalizer_queue, .name = "GC.finalizer_info",
        .help = "Count the objects that await finalization, by class.", .impact = "Medium",
        .only_reads = true) {
    const Array *entries =
        (Array *)value_object(library_call(thread, LIB_FINALIZER_HISTOGRAM, "getFinalizerHistogram",
                                           "()[Ljava/lang/ref/FinalizerHistogram$Entry;", NULL));
    if (thread->exception)
        return;
    fputs(entries->length == 0 ? "No instances waiting for finalization found\n"
                               : "Unreachable instances waiting for finalization\n#instances  class name\n"
                                 "-----------------------\n",
          call->out);
    for (int32_t i = 0; i < entries->length; i++) {
        const Object *entry = element_load(entries, i);
        SCOPED_TEXT name = string_to_utf8(field_load(entry, library_fields.finalizer_entry_name));
        fprintf(call->out, "%10d  %s\n", FIELD_AT(int32_t, entry, library_fields.finalizer_entry_count),
                name);
    }
}
