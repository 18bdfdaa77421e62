/* Scoped values. The library keeps their bindings, and the VM a cache of them for each thread. */
#include "classlib-glue/builtin.h"
#include "vm/code/frame_values.h"
#include "vm/link/loader.h"
#include "vm/thread/thread.h"

#define THREAD "java/lang/Thread"

BUILTIN(THREAD, "scopedValueCache", "()[Ljava/lang/Object;", scoped_value_cache) {
    return object_value(thread->scoped_value_cache);
}

BUILTIN(THREAD, "setScopedValueCache", "([Ljava/lang/Object;)V", set_scoped_value_cache) {
    thread->scoped_value_cache = value_object(arguments[0]);
    return VOID_VALUE;
}

/* Escape analysis leaves the object whole, since it is passed on. */
BUILTIN(THREAD, "ensureMaterializedForStackWalk", "(Ljava/lang/Object;)V", ensure_materialized) {
    return VOID_VALUE;
}

/* See thread_forget_scoped_values. Each method that runs code under bindings has them as its first parameter,
 * and keeps that alive. */
BUILTIN(THREAD, "findScopedValueBindings", "()Ljava/lang/Object;", find_bindings) {
    enum { BINDINGS = 1 };
    for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk);) {
        if (walk.method->info->name != SYMBOL("runWith") || walk.method->holder->loader != &boot_loader)
            continue;
        FrameValues values = frame_values(&walk);
        const Object *bindings = frame_values_object(&values, BINDINGS);
        frame_values_free(&values);
        if (bindings)
            return object_value(bindings);
    }
    return object_value(NULL);
}
