#include "classlib-glue/jvmti/events.h"

#include "classlib-glue/jvmti/capabilities.h"
#include "classlib-glue/jvmti/threads.h"
#include "classlib-glue/library.h"
#include "classlib-glue/virtual/virtual_threads.h"
#include "vm/code/compiled_code.h"
#include "vm/support/jdk_release.h"

/* An entry of Environment.threads. */
typedef struct ThreadInterest {
    Thread *key;
    EventSet events;
    const void *storage;
    FramePlace *frame_pops; /* An stb_ds array. */
    bool sees_pops;
} ThreadInterest;

/* An entry of Environment.virtual_storage, for a virtual thread that has no Thread of its own. */
typedef struct VirtualStorage {
    int64_t key; /* Its id. */
    const void *value;
} VirtualStorage;

/* Only the interpreter sees these. */
static const EventSet each_step = EVENT_BIT(JVMTI_EVENT_SINGLE_STEP) | EVENT_BIT(JVMTI_EVENT_FRAME_POP) |
                                  EVENT_BIT(JVMTI_EVENT_METHOD_ENTRY) | EVENT_BIT(JVMTI_EVENT_METHOD_EXIT);

static const EventSet never_by_thread =
    EVENT_BIT(JVMTI_EVENT_VM_INIT) | EVENT_BIT(JVMTI_EVENT_VM_START) | EVENT_BIT(JVMTI_EVENT_VM_DEATH) |
    EVENT_BIT(JVMTI_EVENT_THREAD_START) | EVENT_BIT(JVMTI_EVENT_DATA_DUMP_REQUEST) |
    EVENT_BIT(JVMTI_EVENT_VIRTUAL_THREAD_START);

_Atomic EventSet agent_events;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Never held across a safepoint. */

/* The next two need the lock. */
static ThreadInterest *find_interest(Environment *environment, const Thread *thread) {
    return environment->threads ? hmgetp_null(environment->threads, (Thread *)thread) : NULL;
}

static ThreadInterest *interest_in(Environment *environment, Thread *thread) {
    if (!find_interest(environment, thread))
        hmputs(environment->threads, ((ThreadInterest){thread}));
    return find_interest(environment, thread);
}

bool environment_wants(Environment *environment, const Thread *thread, jvmtiEvent kind) {
    if (!((void **)&environment->callbacks)[kind - JVMTI_MIN_EVENT_TYPE_VAL])
        return false;
    if (environment->events & EVENT_BIT(kind))
        return true;
    if (!(thread->agent_events & EVENT_BIT(kind)))
        return false;
    pthread_mutex_lock(&lock);
    const ThreadInterest *interest = find_interest(environment, thread);
    bool wants = interest && interest->events & EVENT_BIT(kind);
    pthread_mutex_unlock(&lock);
    return wants;
}

/* vm/ reports the start and end of every thread alike. */
static EventSet as_reported(EventSet events) {
    if (events & EVENT_BIT(JVMTI_EVENT_VIRTUAL_THREAD_START))
        events |= EVENT_BIT(JVMTI_EVENT_THREAD_START);
    if (events & EVENT_BIT(JVMTI_EVENT_VIRTUAL_THREAD_END))
        events |= EVENT_BIT(JVMTI_EVENT_THREAD_END);
    return events;
}

/* Needs the lock. */
static EventSet events_for(const Thread *thread) {
    EventSet events = 0;
    for (Environment *environment = environments; environment; environment = environment->next) {
        const ThreadInterest *interest = find_interest(environment, thread);
        events |= interest ? interest->events : 0;
    }
    return events;
}

/* Works out the sets that the VM tests, and returns their union. */
static EventSet publish_sets(void) {
    EventSet for_all = 0, for_some = 0;
    pthread_mutex_lock(&lock);
    for (Environment *environment = environments; environment; environment = environment->next) {
        for_all |= environment->events;
        for (ptrdiff_t i = 0; i < hmlen(environment->threads); i++) {
            ThreadInterest *interest = &environment->threads[i];
            for_some |= interest->key->agent_events = as_reported(events_for(interest->key));
            /* Once no frame's end is looked at, a request would be left for a later frame. */
            bool sees_pops = (environment->events | interest->events) & EVENT_BIT(JVMTI_EVENT_FRAME_POP);
            if (interest->sees_pops && !sees_pops)
                arrfree(interest->frame_pops);
            interest->sees_pops = sees_pops;
        }
    }
    agent_events = as_reported(for_all);
    pthread_mutex_unlock(&lock);
    return for_all | for_some;
}

static void take_effect(void) {
    static pthread_mutex_t change_lock = PTHREAD_MUTEX_INITIALIZER;
    if (!thread_current()) {
        if (publish_sets() & each_step)
            code_is_held_back = true; /* Agents are loading, so there is no code yet. */
        return;
    }
    ENTER_VM(thread_env(thread_current()));
    thread_lock_mutex(thread, &change_lock);
    bool needs_interpreter = publish_sets() & each_step;
    if (needs_interpreter != code_is_held_back)
        code_hold_back(thread, needs_interpreter);
    pthread_mutex_unlock(&change_lock);
}

void events_disable_all(Environment *environment) {
    pthread_mutex_lock(&lock);
    environment->events = 0;
    for (ptrdiff_t i = 0; i < hmlen(environment->threads); i++)
        environment->threads[i].events = 0;
    pthread_mutex_unlock(&lock);
    take_effect();
}

void events_forget_thread(Thread *thread) {
    pthread_mutex_lock(&lock);
    thread->has_left_agents = true;
    bool had_events = atomic_exchange(&thread->agent_events, 0);
    for (Environment *environment = environments; environment; environment = environment->next) {
        ThreadInterest *interest = find_interest(environment, thread);
        if (interest) {
            arrfree(interest->frame_pops);
            (void)hmdel(environment->threads, thread);
        }
    }
    pthread_mutex_unlock(&lock);
    if (had_events)
        take_effect();
}

static int64_t id_of(const Object *thread_object) {
    return FIELD_AT(int64_t, thread_object, library_fields.thread_id);
}

void events_forget_virtual_thread(const Object *virtual_thread) {
    for (Environment *environment = environments; environment; environment = environment->next) {
        if (!__atomic_load_n(&environment->virtual_storage, __ATOMIC_RELAXED))
            continue;
        pthread_mutex_lock(&lock);
        (void)hmdel(environment->virtual_storage, id_of(virtual_thread));
        pthread_mutex_unlock(&lock);
    }
}

static bool has_capability_for(const Environment *environment, jvmtiEvent kind) {
    const jvmtiCapabilities *own = &environment->capabilities;
    switch ((int)kind) {
    case JVMTI_EVENT_VIRTUAL_THREAD_START:
    case JVMTI_EVENT_VIRTUAL_THREAD_END: return environment_supports_virtual_threads(environment);
    case JVMTI_EVENT_VM_INIT ... JVMTI_EVENT_VM_START:
    case JVMTI_EVENT_DATA_DUMP_REQUEST: return true;
    case JVMTI_EVENT_EXCEPTION:
    case JVMTI_EVENT_EXCEPTION_CATCH: return own->can_generate_exception_events;
    case JVMTI_EVENT_SINGLE_STEP: return own->can_generate_single_step_events;
    case JVMTI_EVENT_FRAME_POP: return own->can_generate_frame_pop_events;
    case JVMTI_EVENT_BREAKPOINT: return own->can_generate_breakpoint_events;
    case JVMTI_EVENT_FIELD_ACCESS: return own->can_generate_field_access_events;
    case JVMTI_EVENT_FIELD_MODIFICATION: return own->can_generate_field_modification_events;
    case JVMTI_EVENT_METHOD_ENTRY: return own->can_generate_method_entry_events;
    case JVMTI_EVENT_METHOD_EXIT: return own->can_generate_method_exit_events;
    case JVMTI_EVENT_MONITOR_WAIT ... JVMTI_EVENT_MONITOR_CONTENDED_ENTERED:
        return own->can_generate_monitor_events;
    case JVMTI_EVENT_GARBAGE_COLLECTION_START:
    case JVMTI_EVENT_GARBAGE_COLLECTION_FINISH: return own->can_generate_garbage_collection_events;
    case JVMTI_EVENT_OBJECT_FREE: return own->can_generate_object_free_events;
    default: return false;
    }
}

/* Takes the lock, if it succeeds. */
static jvmtiError open_interest(jvmtiEnv *env, jthread reference, ThreadInterest **interest) {
    ENTER_JVMTI();
    Object *object = thread_object_in(thread, reference);
    REQUIRE(object, INVALID_THREAD);
    REQUIRE(!is_virtual_thread(object), UNSUPPORTED_OPERATION);
    pthread_mutex_lock(&lock);
    Thread *target = thread_of(object);
    if (target && !target->has_left_agents) {
        *interest = interest_in(environment_of(env), target);
        return JVMTI_ERROR_NONE;
    }
    pthread_mutex_unlock(&lock);
    return JVMTI_ERROR_THREAD_NOT_ALIVE;
}

static jvmtiError SetEventNotificationMode(jvmtiEnv *env, jvmtiEventMode mode, jvmtiEvent kind,
                                           jthread target, ...) {
    Environment *environment = environment_of(env);
    REQUIRE(thread_current() || jvmti_phase == JVMTI_PHASE_ONLOAD, UNATTACHED_THREAD);
    jvmtiEvent last = jdk_release >= 21 ? JVMTI_EVENT_VIRTUAL_THREAD_END : JVMTI_MAX_EVENT_TYPE_VAL;
    REQUIRE(kind >= JVMTI_MIN_EVENT_TYPE_VAL && kind <= last, INVALID_EVENT_TYPE);
    REQUIRE(mode == JVMTI_DISABLE || has_capability_for(environment, kind), MUST_POSSESS_CAPABILITY);
    REQUIRE(!target || !(EVENT_BIT(kind) & never_by_thread), ILLEGAL_ARGUMENT);
    EventSet bit = EVENT_BIT(kind), enabled = mode == JVMTI_DISABLE ? 0 : bit;
    if (target) {
        ThreadInterest *interest;
        ATTEMPT(open_interest(env, target, &interest));
        interest->events = (interest->events & ~bit) | enabled;
    } else {
        pthread_mutex_lock(&lock);
        environment->events = (environment->events & ~bit) | enabled;
    }
    pthread_mutex_unlock(&lock);
    take_effect();
    return JVMTI_ERROR_NONE;
}

static jvmtiError SetEventCallbacks(jvmtiEnv *env, const jvmtiEventCallbacks *callbacks, jint size) {
    REQUIRE(size >= 0, ILLEGAL_ARGUMENT);
    LaterCallbacks whole = {0};
    if (callbacks)
        memcpy(&whole, callbacks, (size_t)size < sizeof whole ? (size_t)size : sizeof whole);
    environment_of(env)->callbacks = whole;
    return JVMTI_ERROR_NONE;
}

/* The id of a virtual thread that runs on a continuation, or else 0. */
static jvmtiError read_virtual_id(jthread reference, int64_t *id) {
    ENTER_JVMTI();
    const Object *object = thread_object_in(thread, reference);
    REQUIRE(object, INVALID_THREAD);
    *id = is_virtual_thread(object) ? id_of(object) : 0;
    REQUIRE(!*id || virtual_thread_is_alive(object), THREAD_NOT_ALIVE);
    return JVMTI_ERROR_NONE;
}

/* Stores `*data`, or loads it. */
static jvmtiError access_storage(jvmtiEnv *env, jthread target, const void **data, bool is_store) {
    Environment *environment = environment_of(env);
    int64_t id;
    ATTEMPT(read_virtual_id(target, &id));
    if (id) {
        pthread_mutex_lock(&lock);
        if (is_store)
            hmput(environment->virtual_storage, id, *data);
        *data = hmget(environment->virtual_storage, id);
    } else {
        ThreadInterest *interest;
        ATTEMPT(open_interest(env, target, &interest));
        if (is_store)
            interest->storage = *data;
        *data = interest->storage;
    }
    pthread_mutex_unlock(&lock);
    return JVMTI_ERROR_NONE;
}

static jvmtiError GetThreadLocalStorage(jvmtiEnv *env, jthread target, void **data) {
    REQUIRE(data, NULL_POINTER);
    return access_storage(env, target, (const void **)data, false);
}

static jvmtiError SetThreadLocalStorage(jvmtiEnv *env, jthread target, const void *data) {
    return access_storage(env, target, &data, true);
}

/* Its place among the requests, or -1. */
static ptrdiff_t find_frame_pop(const ThreadInterest *interest, FramePlace frame) {
    ptrdiff_t index = arrlen(interest->frame_pops) - 1;
    while (index >= 0 && interest->frame_pops[index].height != frame.height)
        index--;
    return index;
}

jvmtiError frame_pop_request(Environment *environment, Thread *target, FramePlace frame) {
    REQUIRE(!target->has_left_agents, THREAD_NOT_ALIVE);
    pthread_mutex_lock(&lock);
    ThreadInterest *interest = interest_in(environment, target);
    bool is_new = find_frame_pop(interest, frame) < 0;
    if (is_new)
        arrput(interest->frame_pops, frame);
    pthread_mutex_unlock(&lock);
    return is_new ? JVMTI_ERROR_NONE : JVMTI_ERROR_DUPLICATE;
}

void frame_pops_clear(Environment *environment, const Thread *target) {
    pthread_mutex_lock(&lock);
    ThreadInterest *interest = find_interest(environment, target);
    if (interest)
        arrfree(interest->frame_pops);
    pthread_mutex_unlock(&lock);
}

/* Counting frames is slow, so it is done only for a method that has a request. An obsolete copy has its name.
 */
static bool has_frame_pop_in(const ThreadInterest *interest, const Method *method) {
    for (ptrdiff_t i = 0; interest && i < arrlen(interest->frame_pops); i++)
        if (interest->frame_pops[i].method->info->name == method->info->name)
            return true;
    return false;
}

bool frame_pop_take(Environment *environment, Thread *thread, const Method *method) {
    pthread_mutex_lock(&lock);
    ThreadInterest *interest = find_interest(environment, thread);
    ptrdiff_t index = has_frame_pop_in(interest, method)
                          ? find_frame_pop(interest, (FramePlace){method, frame_count(thread)})
                          : -1;
    if (index >= 0)
        arrdelswap(interest->frame_pops, index);
    pthread_mutex_unlock(&lock);
    return index >= 0;
}

void jvmti_add_event_functions(JvmtiTable *table) {
    table->SetEventNotificationMode = SetEventNotificationMode;
    table->SetEventCallbacks = SetEventCallbacks;
    table->GetThreadLocalStorage = GetThreadLocalStorage;
    table->SetThreadLocalStorage = SetThreadLocalStorage;
}
