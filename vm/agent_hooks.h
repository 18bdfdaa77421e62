/* What vm/ tells agents. classlib-glue/jvmti/ defines the hooks. An event goes by JVMTI's number. */
#pragma once

#include "vm/link/loader.h"
#include "vm/thread/thread.h"

#include <jvmti.h>

typedef uint64_t EventSet;

#define EVENT_BIT(kind) ((EventSet)1 << ((kind) - JVMTI_MIN_EVENT_TYPE_VAL))

/* Each kind uses the members that its callback has parameters for. */
typedef struct AgentEvent {
    jvmtiEvent kind;
    Class *class;
    Field *field;
    Method *method, *catcher;
    int32_t bytecode_index, catch_index;
    Object *object; /* The exception, the monitor, or the holder of the field. */
    Value value;    /* What is returned or stored; of a wait, its timeout or whether that ran out. */
    bool is_throwing;
} AgentEvent;

typedef struct AgentHooks {
    /* Keeps what is pending, and throws nothing. Apart from a collection's events it may stop, and it waits
     * while the thread is suspended. */
    void (*post)(Thread *thread, const AgentEvent *event);
    /* Offers the bytes of a class that is about to be defined. May run Java code, and throws nothing. */
    Transformation (*transform)(Thread *thread, const ClassDefinition *definition);
    /* The name of a native method, less the prefixes with which agents have wrapped it. */
    const char *(*native_name)(const Method *method);
} AgentHooks;

extern const AgentHooks agent_hooks;

/* Those that some agent wants of every thread. Thread.agent_events has the rest. */
extern _Atomic EventSet agent_events;

static inline bool agents_want(const Thread *thread, jvmtiEvent kind) {
    return UNLIKELY((atomic_load_explicit(&agent_events, memory_order_relaxed) |
                     atomic_load_explicit(&thread->agent_events, memory_order_relaxed)) &
                    EVENT_BIT(kind));
}

#define TELL_AGENTS(thread, event, ...)                                              \
    do {                                                                             \
        if (agents_want(thread, JVMTI_EVENT_##event))                                \
            agent_hooks.post(thread, &(AgentEvent){JVMTI_EVENT_##event, __VA_ARGS__}); \
    } while (false)
