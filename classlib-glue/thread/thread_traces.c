/* Thread.getStackTrace for other threads. */
#include "classlib-glue/library.h"
#include "classlib-glue/stack/stack_sample.h"
#include "classlib-glue/virtual/virtual_threads.h"
#include "vm/jni/entry.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/support/containers.h"
#include "vm/thread/safepoint.h"

typedef struct Sampling {
    const Array *threads;
    struct {
        bool is_alive;
        StackSample sample;
    } *results;
} Sampling;

static void take_samples(void *context) {
    Sampling *sampling = context;
    for (int32_t i = 0; i < sampling->threads->length; i++) {
        const Object *object = element_load(sampling->threads, i);
        const Thread *target = object ? running_stack_of(object) : NULL;
        sampling->results[i].is_alive = target != NULL;
        if (target)
            sampling->results[i].sample = stack_sample_take(target, backtrace_depth_limit());
    }
}

static Array *new_array_of_traces(Thread *thread, int32_t length) {
    Class *element_class = library_class(thread, LIB_STACK_TRACE_ELEMENT);
    Class *trace_class = element_class ? class_array_of(thread, element_class) : NULL;
    return trace_class ? array_new_of(thread, trace_class, length) : NULL;
}

static Array *traces_of(Thread *thread, const Array *threads, bool shows_hidden) {
    Sampling sampling = {.threads = threads};
    Array *traces = new_array_of_traces(thread, sampling.threads->length);
    if (!traces)
        return NULL;

    sampling.results = checked_calloc((size_t)traces->length, sizeof *sampling.results);
    safepoint_run(thread, take_samples, &sampling);
    for (int32_t i = 0; i < traces->length; i++) {
        if (!shows_hidden)
            stack_sample_drop_hidden(&sampling.results[i].sample);
        if (sampling.results[i].is_alive && !thread->exception)
            element_store(traces, i, stack_sample_elements(thread, &sampling.results[i].sample));
        stack_sample_free(&sampling.results[i].sample);
    }
    free(sampling.results);
    return traces;
}

JNIEXPORT jobjectArray JVM_DumpThreads(JNIEnv *env, jclass thread_class, jobjectArray threads) {
    ENTER_VM(env);
    return jni_local(thread, traces_of(thread, (Array *)jni_object(threads), true));
}

JNIEXPORT jobject JVM_GetStackTrace(JNIEnv *env, jobject target) {
    ENTER_VM(env);
    Array *threads = array_new_of(thread, known_classes[KNOWN_THREAD], 1);
    if (!threads)
        return NULL;
    element_store(threads, 0, jni_object(target));
    const Array *traces = traces_of(thread, threads, false);
    return thread->exception ? NULL : jni_local(thread, element_load(traces, 0));
}
