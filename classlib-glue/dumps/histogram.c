/* The command GC.class_histogram, in HotSpot's columns. An object's size is that of its cell in the heap. */
#include "classlib-glue/commands/command.h"
#include "vm/heap/collection.h"
#include "vm/heap/libgc_blocks.h"
#include "vm/heap/walk.h"
#include "vm/link/module.h"
#include "vm/support/containers.h"
#include "vm/support/printable.h"
#include "vm/thread/safepoint.h"

#include <inttypes.h>
#include <string.h>

typedef struct Row {
    const Class *key;
    uint64_t instances, bytes;
} Row;

typedef struct Histogram {
    bool only_live;
    FILE *out;
    Row *rows; /* An stb_ds map. */
    Row *last; /* Neighbours are often of one class. */
} Histogram;

static void count_object(Object *object, void *context) {
    Histogram *histogram = context;
    const Class *class = object_class(object);
    if (!histogram->last || histogram->last->key != class) {
        if (hmgeti(histogram->rows, class) < 0)
            hmputs(histogram->rows, (Row){class});
        histogram->last = hmgetp(histogram->rows, class);
    }
    histogram->last->instances++;
    histogram->last->bytes += block_header(object)->cell_size;
}

static int compare_rows(const void *left, const void *right) {
    const Row *one = left, *other = right;
    if (one->bytes != other->bytes)
        return one->bytes > other->bytes ? -1 : 1;
    return strcmp(one->key->name->text, other->key->name->text);
}

static void print_class(FILE *out, const Class *class) {
    const Module *module = class->module;
    print_on_one_line(out, class_external_name(class));
    if (module->name) {
        char *origin = module->version ? format_text(" (%s@%s)", module->name->text, module->version->text)
                                       : format_text(" (%s)", module->name->text);
        print_on_one_line(out, origin);
        free(origin);
    }
}

static void print_rows(FILE *out, const Row *rows, size_t count) {
    fputs(" num     #instances         #bytes  class name (module)\n"
          "-------------------------------------------------------\n",
          out);
    Row total = {0};
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%4zu: %13" PRIu64 " %14" PRIu64 "  ", i + 1, rows[i].instances, rows[i].bytes);
        print_class(out, rows[i].key);
        fputc('\n', out);
        total.instances += rows[i].instances;
        total.bytes += rows[i].bytes;
    }
    fprintf(out, "Total %13" PRIu64 " %14" PRIu64 "\n", total.instances, total.bytes);
}

/* It prints too, since the classes may be unloaded afterwards. */
static void count_instances(void *context) {
    Histogram *histogram = context;
    if (histogram->only_live)
        collect_full("Heap Inspection Initiated GC", false);
    heap_for_each_object(count_object, histogram);
    qsort(histogram->rows, hmlenu(histogram->rows), sizeof(Row), compare_rows);
    print_rows(histogram->out, histogram->rows, hmlenu(histogram->rows));
    hmfree(histogram->rows);
}

COMMAND(class_histogram, .name = "GC.class_histogram", .help = "Count the heap's objects and bytes by class.",
        .impact = "High: Stops the program while the whole heap is visited.",
        .parameters = {{"-all", "Include unreachable objects, and collect nothing first", "BOOLEAN", "false"},
                       {"-parallel", "Accepted; one thread counts", "INT", "0"}}) {
    int64_t thread_count = command_number(call, "-parallel");
    if (thread_count < 0) {
        /* Clients expect this in the answer, and not as an exception. */
        fprintf(call->out, "Parallel thread number out of range (>=0): %" PRId64 "\n", thread_count);
        return;
    }
    safepoint_run(thread, count_instances, &(Histogram){!command_flag(call, "-all"), call->out});
}
