#include "classlib-glue/dumps/dumped_threads.h"

#include "classlib-glue/stack/backtrace.h"
#include "vm/code/frame.h"
#include "vm/support/containers.h"
#include "vm/thread/thread.h"

enum { NATIVE_LINE = -3 };

typedef struct FrameNames {
    uint64_t method, descriptor, source_file;
} FrameNames;

static void gather(Thread *thread, void *context) {
    Thread ***threads = context;
    if (thread->object)
        arrput(*threads, thread);
}

Thread **dumped_threads_gather(void) {
    Thread **threads = NULL;
    threads_for_each(gather, &threads);
    return threads;
}

static FrameNames names_of(Hprof *hprof, const Method *method) {
    const Symbol *source_file = class_source_file(method->holder);
    return (FrameNames){hprof_name(hprof, method->info->name->text),
                        hprof_name(hprof, method->info->descriptor->text),
                        hprof_name(hprof, source_file ? source_file->text : "Unknown Source")};
}

void dumped_threads_name(Hprof *hprof, Thread **threads) {
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        for (FrameWalk walk = frame_walk(threads[i]); frame_walk_next(&walk);)
            names_of(hprof, walk.method);
    }
}

static void write_frame(Hprof *hprof, uint64_t id, const FrameWalk *walk, DumpedClass *classes) {
    FrameNames names = names_of(hprof, walk->method);
    const Class *class = walk->method->holder;
    int line = method_is_native(walk->method)
                   ? NATIVE_LINE
                   : trace_frame_line(trace_frame(walk->method, walk->bytecode_index));
    hprof_record(hprof, RECORD_FRAME, 4 * ID_SIZE + 2 * 4);
    hprof_put(hprof, id, ID_SIZE);
    hprof_put(hprof, names.method, ID_SIZE);
    hprof_put(hprof, names.descriptor, ID_SIZE);
    hprof_put(hprof, names.source_file, ID_SIZE);
    hprof_put(hprof, (uint64_t)hmgeti(classes, class) + 1, 4);
    hprof_put(hprof, (uint64_t)line, 4);
}

/* The frames have the ids from `first` up to `end`. */
static void write_trace(Hprof *hprof, uint32_t thread_number, uint64_t first, uint64_t end) {
    hprof_record(hprof, RECORD_TRACE, 3 * 4 + (end - first) * ID_SIZE);
    hprof_put(hprof, trace_number(thread_number), 4);
    hprof_put(hprof, thread_number, 4);
    hprof_put(hprof, end - first, 4);
    for (uint64_t id = first; id < end; id++)
        hprof_put(hprof, id, ID_SIZE);
}

void dumped_threads_trace(Hprof *hprof, Thread **threads, DumpedClass *classes) {
    uint64_t next_id = 1;
    write_trace(hprof, 0, next_id, next_id);
    for (uint32_t i = 0; i < arrlenu(threads); i++) {
        uint64_t first_id = next_id;
        for (FrameWalk walk = frame_walk(threads[i]); frame_walk_next(&walk);)
            write_frame(hprof, next_id++, &walk, classes);
        write_trace(hprof, i + 1, first_id, next_id);
    }
}
