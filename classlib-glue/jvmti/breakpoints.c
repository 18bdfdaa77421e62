#include "classlib-glue/jvmti/breakpoints.h"

#include "vm/heap/handles.h"
#include "vm/interp/debugging.h"
#include "vm/interp/interpreter.h"

/* A breakpoint has code, and a watch a field. */
typedef struct Trap {
    RegisterCode *code;
    int32_t bytecode_index, marker_index;
    Field *field;
    jvmtiEvent kind;
    Handle *mirror;
} Trap;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Never held across a safepoint. */

/* Needs the lock. Returns its place, or -1. */
static ptrdiff_t find_trap(const Environment *environment, Trap wanted) {
    for (ptrdiff_t i = 0; i < arrlen(environment->traps); i++) {
        const Trap *trap = &environment->traps[i];
        if (trap->kind == wanted.kind && trap->code == wanted.code && trap->field == wanted.field &&
            trap->bytecode_index == wanted.bytecode_index)
            return i;
    }
    return -1;
}

static void count_trap(Thread *thread, Trap trap, int change) {
    if (trap.code)
        breakpoints_add(thread, trap.code, trap.marker_index, change);
    else
        field_watches_add(thread, trap.field, change);
}

static jvmtiError set_trap(Thread *thread, Environment *environment, Trap trap) {
    pthread_mutex_lock(&lock);
    bool is_new = find_trap(environment, trap) < 0;
    if (is_new) {
        trap.mirror = handle_new((trap.code ? trap.code->method->holder : trap.field->holder)->mirror);
        arrput(environment->traps, trap);
    }
    pthread_mutex_unlock(&lock);
    REQUIRE(is_new, DUPLICATE);
    count_trap(thread, trap, 1);
    return JVMTI_ERROR_NONE;
}

static jvmtiError clear_trap(Thread *thread, Environment *environment, Trap trap) {
    pthread_mutex_lock(&lock);
    ptrdiff_t index = find_trap(environment, trap);
    if (index >= 0) {
        trap = environment->traps[index];
        arrdel(environment->traps, index);
    }
    pthread_mutex_unlock(&lock);
    REQUIRE(index >= 0, NOT_FOUND);
    count_trap(thread, trap, -1);
    handle_free(trap.mirror);
    return JVMTI_ERROR_NONE;
}

/* With a class, only its breakpoints. */
static void clear_traps(Thread *thread, Environment *environment, const Class *class) {
    Trap *doomed = NULL;
    pthread_mutex_lock(&lock);
    for (const Trap *trap = environment->traps; trap < environment->traps + arrlen(environment->traps);
         trap++)
        if (!class || (trap->code && trap->code->method->holder == class))
            arrput(doomed, *trap);
    pthread_mutex_unlock(&lock);
    for (ptrdiff_t i = 0; i < arrlen(doomed); i++)
        clear_trap(thread, environment, doomed[i]);
    arrfree(doomed);
}

void breakpoints_clear_all(Thread *thread, Environment *environment) {
    clear_traps(thread, environment, NULL);
}

void breakpoints_clear_in(Thread *thread, const Class *class) {
    for (Environment *environment = environments; environment; environment = environment->next)
        clear_traps(thread, environment, class);
}

int32_t *breakpoints_at(Environment *environment, const Method *method, int32_t marker_index) {
    int32_t *indices = NULL;
    pthread_mutex_lock(&lock);
    for (const Trap *trap = environment->traps; trap < environment->traps + arrlen(environment->traps);
         trap++)
        if (trap->code && trap->code->method == method && trap->marker_index == marker_index)
            arrput(indices, trap->bytecode_index);
    pthread_mutex_unlock(&lock);
    return indices;
}

bool field_is_watched(Environment *environment, const Field *field, jvmtiEvent kind) {
    pthread_mutex_lock(&lock);
    bool is_watched = find_trap(environment, (Trap){.field = (Field *)field, .kind = kind}) >= 0;
    pthread_mutex_unlock(&lock);
    return is_watched;
}

typedef jvmtiError (*TrapChange)(Thread *thread, Environment *environment, Trap trap);

static jvmtiError change_breakpoint(jvmtiEnv *env, jmethodID id, jlocation location, TrapChange change) {
    REQUIRE_CAPABILITY(env, generate_breakpoint_events);
    REQUIRE(id, INVALID_METHODID);
    ENTER_JVMTI();
    Method *method = (Method *)id;
    REQUIRE(!method_is_native(method) && !method_is_abstract(method), INVALID_LOCATION);
    RegisterCode *code = method_register_code(thread, method);
    ATTEMPT(jvmti_outcome(thread, JVMTI_ERROR_INVALID_METHODID));
    Trap trap = {code, (int32_t)location, marker_index_for(code, location), .kind = JVMTI_EVENT_BREAKPOINT};
    REQUIRE(trap.marker_index >= 0, INVALID_LOCATION);
    return change(thread, environment_of(env), trap);
}

static jvmtiError SetBreakpoint(jvmtiEnv *env, jmethodID method, jlocation location) {
    return change_breakpoint(env, method, location, set_trap);
}

static jvmtiError ClearBreakpoint(jvmtiEnv *env, jmethodID method, jlocation location) {
    return change_breakpoint(env, method, location, clear_trap);
}

static jvmtiError change_watch(jvmtiEnv *env, jfieldID field, jvmtiEvent kind, TrapChange change) {
    REQUIRE(field, INVALID_FIELDID);
    ENTER_JVMTI();
    return change(thread, environment_of(env), (Trap){.field = (Field *)field, .kind = kind});
}

#define DEFINE_WATCH(Name, capability, EVENT, change)                         \
    static jvmtiError Name(jvmtiEnv *env, jclass class, jfieldID field) {     \
        REQUIRE_CAPABILITY(env, capability);                                  \
        return change_watch(env, field, JVMTI_EVENT_##EVENT, change);         \
    }

DEFINE_WATCH(SetFieldAccessWatch, generate_field_access_events, FIELD_ACCESS, set_trap)
DEFINE_WATCH(ClearFieldAccessWatch, generate_field_access_events, FIELD_ACCESS, clear_trap)
DEFINE_WATCH(SetFieldModificationWatch, generate_field_modification_events, FIELD_MODIFICATION, set_trap)
DEFINE_WATCH(ClearFieldModificationWatch, generate_field_modification_events, FIELD_MODIFICATION, clear_trap)

void jvmti_add_breakpoint_functions(JvmtiTable *table) {
    table->SetBreakpoint = SetBreakpoint;
    table->ClearBreakpoint = ClearBreakpoint;
    table->SetFieldAccessWatch = SetFieldAccessWatch;
    table->ClearFieldAccessWatch = ClearFieldAccessWatch;
    table->SetFieldModificationWatch = SetFieldModificationWatch;
    table->ClearFieldModificationWatch = ClearFieldModificationWatch;
}
