/* The command that shows what each class loader holds. */
#include "classlib-glue/commands/command.h"
#include "vm/classlib_hooks.h"
#include "vm/link/loader.h"
#include "vm/support/containers.h"
#include "vm/thread/safepoint.h"

#include <inttypes.h>

typedef struct LoaderTally {
    const Loader *key;
    size_t classes, hidden_classes, bytes;
} LoaderTally;

static void tally_class(Class *class, void *context) {
    LoaderTally **tallies = context;
    if (hmgeti(*tallies, class->loader) < 0)
        hmputs(*tallies, (LoaderTally){class->loader});
    LoaderTally *tally = hmgetp(*tallies, class->loader);
    tally->classes += class->file != NULL;
    tally->hidden_classes += class->file && class->is_hidden;
    tally->bytes += class->memory_size;
}

static void print_loaders(void *out) {
    LoaderTally *tallies = NULL, total = {0};
    classes_for_each(tally_class, &tallies);
    fprintf(out, "%-18s  %-18s  %7s  %7s  %10s  Type\n", "ClassLoader", "Parent", "Classes", "Hidden",
            "Bytes");
    for (const LoaderTally *tally = tallies; tally < tallies + hmlen(tallies); tally++) {
        const Object *loader = tally->key->object;
        const Object *parent = loader ? field_load(loader, classlib_layout.loader_parent) : NULL;
        fprintf(out, "0x%016" PRIxPTR "  0x%016" PRIxPTR "  %7zu  %7zu  %10zu  %s\n", (uintptr_t)loader,
                (uintptr_t)parent, tally->classes, tally->hidden_classes, tally->bytes,
                loader ? class_external_name(object_class(loader)) : "<boot class loader>");
        total.classes += tally->classes;
        total.hidden_classes += tally->hidden_classes;
        total.bytes += tally->bytes;
    }
    fprintf(out, "Total = %-30td  %7zu  %7zu  %10zu\n", hmlen(tallies), total.classes, total.hidden_classes,
            total.bytes);
    hmfree(tallies);
}

COMMAND(print_loader_stats, .name = "VM.classloader_stats",
        .help = "Print the number of classes and the metadata of each loader.", .impact = "Low",
        .only_reads = true) {
    safepoint_run(thread, print_loaders, call->out);
}
