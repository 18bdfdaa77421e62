/* JVMTI's functions for stacks, and for the monitors that their frames hold. */
#include "classlib-glue/jvmti/events.h"
#include "classlib-glue/jvmti/threads.h"
#include "vm/code/frame_values.h"

#include <sys/param.h>

/* A builtin that stands in for bytecode has no position in it. */
static jvmtiFrameInfo frame_info(const FrameWalk *walk) {
    return (jvmtiFrameInfo){(jmethodID)walk->method,
                            method_is_native(walk->method) ? -1 : MAX(walk->bytecode_index, 0)};
}

static jvmtiError count_frames(const Inspection *inspection) {
    jint *count = inspection->context;
    RETURN_THROUGH(count, frame_count(inspection->target));
}

static jvmtiError GetFrameCount(jvmtiEnv *env, jthread target, jint *count) {
    return inspect_thread(target, (Inspection){count_frames, count});
}

static jvmtiError read_location(const Inspection *inspection) {
    *(jvmtiFrameInfo *)inspection->context = frame_info(&inspection->frame);
    return JVMTI_ERROR_NONE;
}

static jvmtiError GetFrameLocation(jvmtiEnv *env, jthread target, jint depth, jmethodID *method,
                                   jlocation *location) {
    REQUIRE(method, NULL_POINTER);
    jvmtiFrameInfo info;
    ATTEMPT(inspect_frame(target, (Inspection){read_location, &info, depth}));
    *method = info.method;
    RETURN_THROUGH(location, info.location);
}

typedef struct Trace {
    jvmtiFrameInfo *frames;
    jint capacity, count;
} Trace;

static void fill_trace(const Thread *target, jint skipped, Trace *trace) {
    for (FrameWalk walk = frame_walk(target); trace->count < trace->capacity && frame_walk_next(&walk);)
        if (skipped-- <= 0)
            trace->frames[trace->count++] = frame_info(&walk);
}

/* A negative depth counts from the oldest frame. */
static jvmtiError read_trace(const Inspection *inspection) {
    jint depth = inspection->depth, count = depth ? frame_count(inspection->target) : 0;
    REQUIRE(depth == 0 || (depth < count && depth >= -count), ILLEGAL_ARGUMENT);
    fill_trace(inspection->target, depth < 0 ? count + depth : depth, inspection->context);
    return JVMTI_ERROR_NONE;
}

static jvmtiError GetStackTrace(jvmtiEnv *env, jthread target, jint depth, jint capacity,
                                jvmtiFrameInfo *frames, jint *count) {
    REQUIRE(capacity >= 0, ILLEGAL_ARGUMENT);
    REQUIRE(frames, NULL_POINTER);
    Trace trace = {frames, capacity};
    ATTEMPT(inspect_thread(target, (Inspection){read_trace, &trace, depth}));
    RETURN_THROUGH(count, trace.count);
}

typedef struct Stacks {
    const jthread *threads;
    jint count, most_frames;
    jvmtiStackInfo *infos; /* One block, which has the frames too. */
} Stacks;

static void note_frame_count(Thread *stack, void *count) {
    *(jint *)count = frame_count(stack);
}

static jint frames_wanted(const Stacks *stacks, jint index) {
    jint count = 0;
    thread_visit_stack(jni_object(stacks->threads[index]), note_frame_count, &count);
    return MIN(count, stacks->most_frames);
}

static void fill_from_top(Thread *stack, void *trace) {
    fill_trace(stack, 0, trace);
}

static void read_stacks(void *context) {
    Stacks *stacks = context;
    size_t size = (size_t)stacks->count * sizeof(jvmtiStackInfo);
    for (jint i = 0; i < stacks->count; i++)
        size += (size_t)frames_wanted(stacks, i) * sizeof(jvmtiFrameInfo);
    stacks->infos = checked_calloc(size + 1, 1);
    jvmtiFrameInfo *next = (jvmtiFrameInfo *)(stacks->infos + stacks->count);
    for (jint i = 0; i < stacks->count; i++) {
        const Object *object = jni_object(stacks->threads[i]);
        Trace trace = {next, frames_wanted(stacks, i)};
        thread_visit_stack(object, fill_from_top, &trace);
        stacks->infos[i] = (jvmtiStackInfo){stacks->threads[i], thread_state(object), next, trace.count};
        next += trace.count;
    }
}

static jvmtiError GetThreadListStackTraces(jvmtiEnv *env, jint count, const jthread *threads,
                                           jint most_frames, jvmtiStackInfo **infos) {
    REQUIRE(count >= 0 && most_frames >= 0, ILLEGAL_ARGUMENT);
    REQUIRE(threads && infos, NULL_POINTER);
    ENTER_JVMTI();
    for (jint i = 0; i < count; i++)
        REQUIRE(threads[i] && thread_object_in(thread, threads[i]), INVALID_THREAD);
    Stacks stacks = {threads, count, most_frames};
    safepoint_run(thread, read_stacks, &stacks);
    RETURN_THROUGH(infos, stacks.infos);
}

static jvmtiError GetAllStackTraces(jvmtiEnv *env, jint most_frames, jvmtiStackInfo **infos, jint *count) {
    jthread *threads;
    ATTEMPT((*env)->GetAllThreads(env, count, &threads));
    jvmtiError error = GetThreadListStackTraces(env, *count, threads, most_frames, infos);
    free(threads);
    return error;
}

static jvmtiError request_frame_pop(const Inspection *inspection) {
    Thread *target = inspection->target;
    REQUIRE(target == inspection->caller || target->is_suspended, THREAD_NOT_SUSPENDED);
    REQUIRE(inspection->frame.frame->kind != FRAME_NATIVE, OPAQUE_FRAME);
    return frame_pop_request(inspection->context, target,
                             (FramePlace){inspection->frame.method, frame_count(target) - inspection->depth});
}

static jvmtiError NotifyFramePop(jvmtiEnv *env, jthread target, jint depth) {
    REQUIRE_CAPABILITY(env, generate_frame_pop_events);
    return inspect_frame(target, (Inspection){request_frame_pop, environment_of(env), depth});
}

static jvmtiError clear_frame_pops(const Inspection *inspection) {
    REQUIRE(inspection->target == inspection->caller || inspection->target->is_suspended,
            THREAD_NOT_SUSPENDED);
    frame_pops_clear(inspection->context, inspection->target);
    return JVMTI_ERROR_NONE;
}

static jvmtiError ClearAllFramePops(jvmtiEnv *env, jthread target) {
    REQUIRE_CAPABILITY(env, generate_frame_pop_events);
    return inspect_thread(target, (Inspection){clear_frame_pops, environment_of(env)});
}

static bool is_listed(const jvmtiMonitorStackDepthInfo *list, const Object *monitor) {
    for (ptrdiff_t i = 0; i < arrlen(list); i++)
        if (jni_object(list[i].monitor) == monitor)
            return true;
    return false;
}

/* A monitor that the thread waits on is not its own meanwhile. */
static jvmtiError list_monitors(const Inspection *inspection) {
    jvmtiMonitorStackDepthInfo **list = inspection->context;
    FrameWalk walk = inspection->frame;
    for (jint depth = 0; frame_walk_next(&walk); depth++) {
        Object **monitors = frame_monitors(&walk);
        for (ptrdiff_t i = 0; i < arrlen(monitors); i++)
            if (monitors[i] != inspection->target->awaited_monitor && !is_listed(*list, monitors[i]))
                arrput(*list,
                       ((jvmtiMonitorStackDepthInfo){jni_local(inspection->caller, monitors[i]), depth}));
        arrfree(monitors);
    }
    return JVMTI_ERROR_NONE;
}

static jvmtiError GetOwnedMonitorStackDepthInfo(jvmtiEnv *env, jthread target, jint *count,
                                                jvmtiMonitorStackDepthInfo **infos) {
    REQUIRE_CAPABILITY(env, get_owned_monitor_stack_depth_info);
    REQUIRE(count && infos, NULL_POINTER);
    jvmtiMonitorStackDepthInfo *list = NULL;
    ATTEMPT(inspect_thread(target, (Inspection){list_monitors, &list}));
    RETURN_LIST(list, count, infos);
}

static jvmtiError GetOwnedMonitorInfo(jvmtiEnv *env, jthread target, jint *count, jobject **monitors) {
    REQUIRE_CAPABILITY(env, get_owned_monitor_info);
    REQUIRE(count && monitors, NULL_POINTER);
    jvmtiMonitorStackDepthInfo *infos = NULL;
    ATTEMPT(inspect_thread(target, (Inspection){list_monitors, &infos}));
    jobject *list = NULL;
    for (ptrdiff_t i = 0; i < arrlen(infos); i++)
        arrput(list, infos[i].monitor);
    arrfree(infos);
    RETURN_LIST(list, count, monitors);
}

static jvmtiError read_awaited_monitor(const Inspection *inspection) {
    jobject *monitor = inspection->context;
    RETURN_THROUGH(monitor, jni_local(inspection->caller, inspection->target->awaited_monitor));
}

static jvmtiError GetCurrentContendedMonitor(jvmtiEnv *env, jthread target, jobject *monitor) {
    REQUIRE_CAPABILITY(env, get_current_contended_monitor);
    return inspect_thread(target, (Inspection){read_awaited_monitor, monitor});
}

void jvmti_add_frame_functions(JvmtiTable *table) {
    table->GetFrameCount = GetFrameCount;
    table->GetFrameLocation = GetFrameLocation;
    table->GetStackTrace = GetStackTrace;
    table->GetThreadListStackTraces = GetThreadListStackTraces;
    table->GetAllStackTraces = GetAllStackTraces;
    table->NotifyFramePop = NotifyFramePop;
    table->CLEAR_ALL_FRAME_POPS = ClearAllFramePops;
    table->GetOwnedMonitorStackDepthInfo = GetOwnedMonitorStackDepthInfo;
    table->GetOwnedMonitorInfo = GetOwnedMonitorInfo;
    table->GetCurrentContendedMonitor = GetCurrentContendedMonitor;
}
