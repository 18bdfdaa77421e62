#include "classlib-glue/dumps/heap_dump.h"

#include "classlib-glue/dumps/dumped_objects.h"
#include "classlib-glue/dumps/dumped_roots.h"
#include "classlib-glue/dumps/dumped_threads.h"
#include "vm/heap/collection.h"
#include "vm/options/option_text.h"
#include "vm/support/clock.h"
#include "vm/support/containers.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"
#include "vm/support/placeholders.h"
#include "vm/thread/safepoint.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Dump {
    DumpFile *file;
    bool only_live;
    size_t cut_array_count;
    int64_t size;
    int error;
} Dump;

/* The file is finished here too, or the program could end the process before that. */
static void dump_heap(void *context) {
    Dump *dump = context;
    if (dump->only_live)
        collect_full("Heap Dump Initiated GC", false);
    DumpedClass *classes = dumped_classes_gather();
    Thread **threads = dumped_threads_gather();
    Hprof hprof = hprof_begin(dump->file);
    dumped_classes_name(&hprof, classes);
    dumped_threads_name(&hprof, threads);
    dumped_classes_list(&hprof, classes);
    dumped_threads_trace(&hprof, threads, classes);
    dumped_classes_describe(&hprof, classes);
    dump->cut_array_count = dumped_objects_write(&hprof, classes);
    dumped_roots_write(&hprof, threads, classes);
    hprof_end(&hprof);
    arrfree(threads);
    dumped_classes_free(classes);
    dump->size = dump_file_finish(dump->file);
    dump->error = errno;
}

/* Opening a pipe waits for its reader. */
static void create_file(Thread *thread, Dump *dump, HeapDumpRequest request) {
    thread_enter_safe(thread);
    dump->file = dump_file_create(request.path, request.may_overwrite, request.gzip_level);
    dump->error = errno;
    thread_leave_safe(thread);
}

char *heap_dump(Thread *thread, HeapDumpRequest request, FILE *out) {
    if (out) {
        fprintf(out, "Dumping heap to %s ...\n", request.path);
        fflush(out);
    }
    int64_t start = monotonic_nanoseconds();
    Dump dump = {.only_live = request.only_live};
    create_file(thread, &dump, request);
    if (!dump.file)
        return format_text("Unable to create %s: %s", request.path, strerror(dump.error));
    safepoint_run(thread, dump_heap, &dump);
    if (dump.size < 0)
        return format_text("Unable to write %s: %s", request.path, strerror(dump.error));
    if (dump.cut_array_count > 0)
        vm_warn("The heap dump lacks the ends of %zu arrays: HPROF has room for 4 GB of each",
                dump.cut_array_count);
    if (out)
        fprintf(out, "Heap dump file created [%" PRId64 " bytes in %.3f secs]\n", dump.size,
                (double)(monotonic_nanoseconds() - start) / NANOSECONDS_PER_SECOND);
    return NULL;
}

/* The flag names a file or a folder. Each dump after the first gets a number. Released with free(). */
static char *next_path(bool is_compressed) {
    static _Atomic unsigned dump_count;
    char number[16] = "";
    unsigned earlier = dump_count++;
    if (earlier > 0)
        snprintf(number, sizeof number, ".%u", earlier);

    char *given = placeholders_expand(flags.heap_dump_path ?: "", "p");
    struct stat status;
    bool is_folder = !*given || (stat(given, &status) == 0 && S_ISDIR(status.st_mode));
    const char *slash = !*given || text_ends_with(given, "/") ? "" : "/";
    char *path = is_folder ? format_text("%s%sjava_pid%d.hprof%s%s", given, slash, getpid(),
                                         is_compressed ? ".gz" : "", number)
                           : format_text("%s%s", given, number);
    free(given);
    return path;
}

void heap_dump_as_flags_say(Thread *thread) {
    /* The flag may have been set while the VM ran, when its range is not checked. */
    int gzip_level = (int)MIN(MAX(flags.heap_dump_gzip_level, 0), MAX_GZIP_LEVEL);
    char *path = next_path(gzip_level > 0);
    char *error = heap_dump(thread, (HeapDumpRequest){path, .gzip_level = gzip_level}, vm_stdout());
    if (error)
        fprintf(vm_stdout(), "%s\n", error);
    fflush(stdout);
    free(error);
    free(path);
}
