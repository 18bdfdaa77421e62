/* An agent's connection to the VM, and what JVMTI's functions share. Each file of functions fills in its own
 * members of the table. A jmethodID is a Method pointer, and a jfieldID a Field pointer. */
#pragma once

#include "classlib-glue/jvmti/later_interface.h"
#include "vm/agent_hooks.h"
#include "vm/jni/entry.h"
#include "vm/support/containers.h"

#include <string.h>

typedef struct jvmtiInterface_1_ JvmtiTable;

/* Never freed, so the list can be read with no lock. A disposed one gets no event. */
typedef struct Environment {
    const JvmtiTable *functions; /* A jvmtiEnv is the address of this member. */
    struct Environment *_Atomic next;
    jvmtiCapabilities capabilities;
    LaterCallbacks callbacks;
    _Atomic EventSet events; /* Enabled for all threads. */
    const void *storage;
    struct ThreadInterest *threads; /* See events.c. */
    struct VirtualStorage *virtual_storage;
    struct Trap *traps; /* See breakpoints.c. */
    struct TagTable *tags;
    char **_Atomic native_prefixes; /* An stb_ds array. */
} Environment;

/* Oldest first. */
extern Environment *_Atomic environments;
extern _Atomic jvmtiPhase jvmti_phase;

static inline Environment *environment_of(jvmtiEnv *env) {
    return (Environment *)env;
}

static inline jvmtiEnv *environment_env(Environment *environment) {
    return &environment->functions;
}

/* GetEnv, for a version of JVMTI. */
jint environment_new(void **env, jint version);

void jvmti_add_breakpoint_functions(JvmtiTable *table);
void jvmti_add_capability_functions(JvmtiTable *table);
void jvmti_add_class_functions(JvmtiTable *table);
void jvmti_add_event_functions(JvmtiTable *table);
void jvmti_add_frame_functions(JvmtiTable *table);
void jvmti_add_local_functions(JvmtiTable *table);
void jvmti_add_member_functions(JvmtiTable *table);
void jvmti_add_module_functions(JvmtiTable *table);
void jvmti_add_object_functions(JvmtiTable *table);
void jvmti_add_raw_monitor_functions(JvmtiTable *table);
void jvmti_add_suspension_functions(JvmtiTable *table);
void jvmti_add_system_functions(JvmtiTable *table);
void jvmti_add_thread_functions(JvmtiTable *table);
void jvmti_add_thread_group_functions(JvmtiTable *table);
void jvmti_add_transformation_functions(JvmtiTable *table);

#define REQUIRE(condition, error)          \
    do {                                   \
        if (!(condition))                  \
            return JVMTI_ERROR_##error;    \
    } while (false)

#define REQUIRE_CAPABILITY(env, name) REQUIRE(environment_of(env)->capabilities.can_##name, MUST_POSSESS_CAPABILITY)

/* Passes on a failure. */
#define ATTEMPT(call)                  \
    do {                               \
        jvmtiError attempted = (call); \
        if (attempted)                 \
            return attempted;          \
    } while (false)

/* Opens a function that needs a running VM, as ENTER_VM does. */
#define ENTER_JVMTI()                                                                            \
    REQUIRE(jvmti_phase == JVMTI_PHASE_START || jvmti_phase == JVMTI_PHASE_LIVE, WRONG_PHASE);   \
    REQUIRE(thread_current(), UNATTACHED_THREAD);                                                \
    ENTER_VM(thread_env(thread_current()))

/* NULL unless it is a class. */
Class *class_in(jobject reference);

/* Clears what is pending. If that was anything, gives OUT_OF_MEMORY or else `otherwise`. */
jvmtiError jvmti_outcome(Thread *thread, jvmtiError otherwise);

/* A copy for the agent to Deallocate. */
void *copy_for_agent(const void *data, size_t size);

static inline char *text_for_agent(const char *text) {
    return text ? copy_for_agent(text, strlen(text) + 1) : NULL;
}

/* The same for the text that an attribute of one index names; NULL if the attribute is absent. */
char *attribute_text_for_agent(const ClassFile *file, const uint8_t *attributes, const char *name);

/* Returns an stb_ds array, which it frees, through the two pointers. */
#define RETURN_LIST(list, count, items)                                         \
    do {                                                                        \
        *(count) = (jint)arrlen(list);                                          \
        *(items) = copy_for_agent(list, arrlenu(list) * sizeof *(list));        \
        arrfree(list);                                                          \
        return JVMTI_ERROR_NONE;                                                \
    } while (false)

#define RETURN_THROUGH(pointer, value)     \
    do {                                   \
        REQUIRE(pointer, NULL_POINTER);    \
        *(pointer) = (value);              \
        return JVMTI_ERROR_NONE;           \
    } while (false)
