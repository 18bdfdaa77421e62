/* First come the roots whose kind is known. Whatever else the collector finds in a thread is put down to its
 * native stack, and the rest is of no kind. */
#include "classlib-glue/dumps/dumped_roots.h"

#include "classlib-glue/dumps/dumped_threads.h"
#include "vm/code/frame_values.h"
#include "vm/heap/blocks.h"
#include "vm/heap/handles.h"
#include "vm/heap/roots.h"
#include "vm/jni/entry.h"
#include "vm/link/loader.h"
#include "vm/support/containers.h"

/* Reading a compiled frame takes time for each frame above it. */
enum { MAX_FRAMES_READ = 4096 };

enum { NO_FRAME = -1 };

typedef struct RootDump {
    Hprof *hprof;
    struct {
        const Object *key;
    } *written; /* An stb_ds set. */
} RootDump;

/* What an item has beyond the object depends on its kind. */
typedef struct Root {
    ItemTag kind;
    uint32_t thread_number;
    int32_t frame_or_trace;
} Root;

static size_t details_size(ItemTag kind) {
    switch (kind) {
    case ITEM_ROOT_JNI_GLOBAL: /* The id of the reference itself, which is left 0. */
    case ITEM_ROOT_JNI_LOCAL:
    case ITEM_ROOT_JAVA_FRAME:
    case ITEM_ROOT_THREAD: return 2 * 4;
    case ITEM_ROOT_NATIVE_STACK: return 4;
    default: return 0;
    }
}

static void write_root(RootDump *dump, Root root, const Object *object) {
    size_t size = details_size(root.kind);
    hprof_item(dump->hprof, root.kind, ID_SIZE + size);
    hprof_put_id(dump->hprof, object);
    if (size > 0)
        hprof_put(dump->hprof, root.thread_number, 4);
    if (size > 4)
        hprof_put(dump->hprof, (uint32_t)root.frame_or_trace, 4);
    hmputs(dump->written, (typeof(*dump->written)){object});
}

/* Takes over the stb_ds array. */
static void write_roots(RootDump *dump, Root root, Object **objects) {
    bool is_for_the_rest = root.kind == ITEM_ROOT_NATIVE_STACK || root.kind == ITEM_ROOT_UNKNOWN;
    for (ptrdiff_t i = 0; i < arrlen(objects); i++) {
        const Object *object = objects[i];
        if (!is_for_the_rest || hmgeti(dump->written, object) < 0)
            write_root(dump, root, object);
    }
    arrfree(objects);
}

/* Unverified code may leave anything in a register. */
static Object **objects_in_frame(const FrameWalk *walk) {
    Object **objects = NULL;
    if (!walk->method->holder->is_permanent)
        arrput(objects, walk->method->holder->mirror);
    if (walk->frame->kind == FRAME_NATIVE)
        return objects;
    FrameValues values = frame_values(walk);
    for (uint32_t i = 0; i < values.code->register_count; i++) {
        Object *object = values.types[i] == TYPE_REFERENCE ? value_object(values.registers[i]) : NULL;
        if (object && object_containing((uintptr_t)object) == object)
            arrput(objects, object);
    }
    frame_values_free(&values);
    return objects;
}

static void visit_jni_locals(RootVisitor *visitor, void *thread) {
    jni_visit_locals(thread, visitor);
}

static void visit_thread(RootVisitor *visitor, void *thread) {
    thread_visit_roots(thread, visitor);
}

static void visit_handles(RootVisitor *visitor, void *unused) {
    handles_visit_roots(visitor);
}

static void write_thread(RootDump *dump, Thread *thread, uint32_t number) {
    write_root(dump, (Root){ITEM_ROOT_THREAD, number, (int32_t)trace_number(number)}, thread->object);
    int32_t depth = 0;
    for (FrameWalk walk = frame_walk(thread); depth < MAX_FRAMES_READ && frame_walk_next(&walk); depth++) {
        write_roots(dump, (Root){ITEM_ROOT_JAVA_FRAME, number, depth}, objects_in_frame(&walk));
        write_roots(dump, (Root){ITEM_ROOT_MONITOR}, frame_monitors(&walk));
    }
    write_roots(dump, (Root){ITEM_ROOT_JNI_LOCAL, number, NO_FRAME},
                roots_found_by(visit_jni_locals, thread));
}

void dumped_roots_write(Hprof *hprof, Thread **threads, const DumpedClass *classes) {
    RootDump dump = {hprof};
    for (uint32_t i = 0; i < arrlenu(threads); i++)
        write_thread(&dump, threads[i], i + 1);
    write_roots(&dump, (Root){ITEM_ROOT_JNI_GLOBAL}, roots_found_by(visit_handles, NULL));
    for (ptrdiff_t i = 0; i < hmlen(classes); i++) {
        if (classes[i].key->loader == &boot_loader && classes[i].key->is_permanent)
            write_root(&dump, (Root){ITEM_ROOT_STICKY_CLASS}, classes[i].key->mirror);
    }
    for (uint32_t i = 0; i < arrlenu(threads); i++)
        write_roots(&dump, (Root){ITEM_ROOT_NATIVE_STACK, i + 1}, roots_found_by(visit_thread, threads[i]));
    write_roots(&dump, (Root){ITEM_ROOT_UNKNOWN}, roots_of_full_collection());
    hmfree(dump.written);
}
