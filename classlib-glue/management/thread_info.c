/* ThreadInfo. All threads are sampled at one safepoint, and the objects are built afterwards.
 * A walk of the heap finds the synchronizers, and the monitors that no sampled frame holds. */
#include "classlib-glue/library.h"
#include "classlib-glue/management/handle_lists.h"
#include "classlib-glue/management/jmm.h"
#include "classlib-glue/management/thread_lookup.h"
#include "classlib-glue/stack/stack_sample.h"
#include "vm/code/frame_values.h"
#include "vm/heap/walk.h"
#include "vm/jni/entry.h"
#include "vm/link/known_classes.h"
#include "vm/object/instance.h"
#include "vm/thread/monitor.h"
#include "vm/thread/safepoint.h"

enum { UNKNOWN_DEPTH = -1, NO_SAMPLE = -1 };

typedef struct ThreadSample {
    const Thread *source; /* NULL if there is no such thread. Valid only while the world is stopped. */
    ptrdiff_t
        earlier; /* The index of the same thread's previous sample, since ids may repeat; or NO_SAMPLE. */
    Handle *object, *lock, *lock_owner;
    int32_t state;
    WaitFigures blocked, waited;
    StackSample stack;
    Handle **monitors, **synchronizers; /* Growable. */
    int32_t *monitor_depths;            /* Growable. Of the first monitors, which the sampled frames hold. */
} ThreadSample;

typedef struct Sampling {
    const Array *ids; /* NULL for all threads. */
    int32_t depth;    /* Negative for whole stacks. */
    bool with_monitors, with_synchronizers;
    ThreadSample *samples; /* Growable. */
    struct {
        const Thread *key;
        ptrdiff_t value;
    } *last_samples; /* A map to indices in `samples`. */
} Sampling;

static int32_t state_of(const Thread *target) {
    ThreadStatus status = thread_status(target);
    const Frame *top = target->top_frame;
    bool is_in_native = status == STATUS_RUNNABLE && target != thread_current() && top &&
                        top->kind == FRAME_NATIVE && !top->method->builtin;
    return status | (is_in_native ? STATE_IN_NATIVE : 0) | (target->is_suspended ? STATE_SUSPENDED : 0);
}

static ThreadSample sample_thread(const Thread *target, int32_t depth) {
    if (!target)
        return (ThreadSample){0};
    /* A carrier is shown as waiting for its virtual thread, which stands for both the lock and its owner. */
    Object *current = target->carrier->mounted->current;
    bool carries = current != target->object;
    AwaitedLock lock = thread_awaited_lock(target);
    Object *lock_owner = lock.owner ? lock.owner->object : NULL;
    return (ThreadSample){
        .source = target,
        .object = handle_new(target->object),
        .lock = handle_new(carries ? current : lock.object),
        .lock_owner = handle_new(carries ? current : lock_owner),
        .state = carries ? STATUS_WAITING : state_of(target),
        .blocked = waits_of(target, WAIT_BLOCKED),
        .waited = waits_of(target, WAIT_WAITING),
        .stack = stack_sample_take(target, depth < 0 ? SIZE_MAX : (size_t)depth),
    };
}

/* A monitor that the thread is waiting on is not its own for now. */
static void note_frame_monitors(ThreadSample *sample) {
    FrameWalk walk = frame_walk(sample->source);
    for (int32_t depth = 0; depth < arrlen(sample->stack.frames) && frame_walk_next(&walk); depth++) {
        Object **monitors = frame_monitors(&walk);
        for (ptrdiff_t i = 0; i < arrlen(monitors); i++) {
            if (monitor_owner(monitors[i]) != sample->source)
                continue;
            arrput(sample->monitors, handle_new(monitors[i]));
            arrput(sample->monitor_depths, depth);
        }
        arrfree(monitors);
    }
}

static bool is_held_by_frame(const ThreadSample *sample, const Object *object) {
    for (ptrdiff_t i = 0; i < arrlen(sample->monitor_depths); i++)
        if (sample->monitors[i]->object == object)
            return true;
    return false;
}

static ThreadSample *sample_at(const Sampling *sampling, ptrdiff_t index) {
    return index == NO_SAMPLE ? NULL : &sampling->samples[index];
}

static ThreadSample *last_sample_of(Sampling *sampling, const Thread *source) {
    return source ? sample_at(sampling, hmget(sampling->last_samples, source)) : NULL;
}

static void note_if_held(Object *object, void *context) {
    Sampling *sampling = context;
    const Thread *locker = sampling->with_monitors ? monitor_owner(object) : NULL;
    for (ThreadSample *sample = last_sample_of(sampling, locker); sample;
         sample = sample_at(sampling, sample->earlier))
        if (!is_held_by_frame(sample, object))
            arrput(sample->monitors, handle_new(object));
    const Thread *owner = sampling->with_synchronizers ? synchronizer_owner(object) : NULL;
    for (ThreadSample *sample = last_sample_of(sampling, owner); sample;
         sample = sample_at(sampling, sample->earlier))
        arrput(sample->synchronizers, handle_new(object));
}

static void add_sample(const Thread *target, Sampling *sampling) {
    ThreadSample sample = sample_thread(target, sampling->depth);
    sample.earlier = hmget(sampling->last_samples, target);
    hmput(sampling->last_samples, target, arrlen(sampling->samples));
    if (target && sampling->with_monitors)
        note_frame_monitors(&sample);
    arrput(sampling->samples, sample);
}

static void take_samples(void *context) {
    Sampling *sampling = context;
    hmdefault(sampling->last_samples, NO_SAMPLE);
    Thread **threads = sampling->ids ? NULL : threads_listed();
    for (ptrdiff_t i = 0; i < arrlen(threads); i++)
        add_sample(threads[i], sampling);
    for (int32_t i = 0; sampling->ids && i < sampling->ids->length; i++)
        add_sample(thread_by_id(((int64_t *)sampling->ids->data)[i]), sampling);
    arrfree(threads);
    sampling->with_synchronizers &= library_class_if_loaded(LIB_OWNABLE_SYNCHRONIZER) != NULL;
    if (sampling->with_monitors || sampling->with_synchronizers)
        heap_for_each_object(note_if_held, sampling);
    hmfree(sampling->last_samples);
}

static void free_sample(ThreadSample *sample) {
    handle_free(sample->object);
    handle_free(sample->lock);
    handle_free(sample->lock_owner);
    stack_sample_free(&sample->stack);
    handles_free(sample->monitors);
    arrfree(sample->monitor_depths);
    handles_free(sample->synchronizers);
}

static Array *monitor_depths(Thread *thread, const ThreadSample *sample) {
    int32_t count = (int32_t)arrlen(sample->monitors);
    Array *depths = array_new_primitive(thread, TYPE_INT, count);
    for (int32_t i = 0; depths && i < count; i++)
        ((int32_t *)depths->data)[i] =
            i < arrlen(sample->monitor_depths) ? sample->monitor_depths[i] : UNKNOWN_DEPTH;
    return depths;
}

static Object *new_thread_info(Thread *thread, Class *class, const ThreadSample *sample) {
    Array *trace = stack_sample_elements(thread, &sample->stack);
    Array *monitors = trace ? array_of_handles(thread, known_classes[KNOWN_OBJECT], sample->monitors) : NULL;
    Array *depths = monitors ? monitor_depths(thread, sample) : NULL;
    Array *synchronizers =
        depths ? array_of_handles(thread, known_classes[KNOWN_OBJECT], sample->synchronizers) : NULL;
    if (!synchronizers)
        return NULL;
    Value arguments[] = {
        object_value(sample->object->object),
        int_value(sample->state),
        object_value(sample->lock->object),
        object_value(sample->lock_owner->object),
        long_value(sample->blocked.count),
        long_value(sample->blocked.milliseconds),
        long_value(sample->waited.count),
        long_value(sample->waited.milliseconds),
        object_value(trace),
        object_value(monitors),
        object_value(depths),
        object_value(synchronizers),
    };
    return instance_construct(thread, class,
                              "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ"
                              "[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V",
                              arguments);
}

/* Fills in `infos`, or a new array if that is NULL. A thread that is not alive leaves its element null. */
static Array *sample_into(Thread *thread, Sampling sampling, Array *infos) {
    Class *class = library_class(thread, LIB_THREAD_INFO);
    if (!class)
        return NULL;
    safepoint_run(thread, take_samples, &sampling);
    int32_t count = (int32_t)arrlen(sampling.samples);
    if (!infos)
        infos = array_new_of(thread, class, count);
    for (int32_t i = 0; i < count; i++) {
        ThreadSample *sample = &sampling.samples[i];
        if (!sample->source)
            continue;
        if (!thread->exception && i < infos->length)
            element_store(infos, i, new_thread_info(thread, class, sample));
        free_sample(sample);
    }
    arrfree(sampling.samples);
    return infos;
}

jint jmm_get_thread_infos(JNIEnv *env, jlongArray ids, jint depth, jobjectArray infos) {
    ENTER_VM(env);
    sample_into(thread, (Sampling){(Array *)jni_object(ids), depth}, (Array *)jni_object(infos));
    return thread->exception ? JNI_ERR : JNI_OK;
}

jobjectArray jmm_dump_threads(JNIEnv *env, jlongArray ids, jboolean monitors, jboolean synchronizers,
                              jint depth) {
    ENTER_VM(env);
    return jni_local(
        thread,
        sample_into(thread, (Sampling){(Array *)jni_object(ids), depth, monitors, synchronizers}, NULL));
}
